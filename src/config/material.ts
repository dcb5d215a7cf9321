import * as v from 'valibot'
import {
  color,
  type Frozen,
  fraction,
  height,
  list,
  name,
  number,
  numbers,
  object,
  record,
  type Vec3,
} from './fields.ts'
import { MAX_BIOMES, MAX_LAYERS } from './limits.ts'

const scale = number(1e-6, 1e3)

const triplanarFields = {
  scale,
  sharpness: number(1, 1000),
  angle: number(-36000, 36000),
  offset: numbers<Vec3>(3, number(-1e9, 1e9)),
  strength: number(0, 100),
}

export const triplanar = object({
  scale: v.optional(triplanarFields.scale, 0.25),
  sharpness: v.optional(triplanarFields.sharpness, 4),
  angle: v.optional(triplanarFields.angle, 0),
  offset: v.optional(triplanarFields.offset, [0, 0, 0]),
  strength: v.optional(triplanarFields.strength, 1),
})

/** Some keys of the projection, laid over those of the terrain. */
export const partialTriplanar = v.partial(object(triplanarFields))

function range(bound: v.GenericSchema<number>, blend: number) {
  return v.pipe(
    object({
      min: v.optional(bound),
      max: v.optional(bound),
      blend: v.optional(number(0, 1e6), blend),
      /** How far noise shifts the bounds either way, in the range's own unit. */
      ragged: v.optional(number(0, 1e6), 0),
    }),
    v.forward(
      v.check(
        ({ min = -Infinity, max = Infinity }) => min <= max,
        ({ input }) => `that is above max ${input.max}, so swap them`,
      ),
      ['min'],
    ),
  )
}

/** Where something lies. Its cover is the product of the rules that it has. */
export const ruleFields = {
  slope: v.optional(range(number(0, 180), 10)),
  altitude: v.optional(range(height, 40)),
  curvature: v.optional(range(number(-360, 360), 4)),
  patches: v.optional(
    object({
      size: v.optional(number(0.1, 1e6), 50),
      cover: v.optional(fraction, 0.5),
      blend: v.optional(fraction, 0.2),
    }),
  ),
}

const layer = v.pipe(
  object({
    name: v.optional(name),
    texture: v.optional(name),
    color: v.optional(color),
    scale: v.optional(scale),
    /** Multiplies the texture's roughness. */
    roughness: v.optional(fraction, 1),
    ...ruleFields,
  }),
  v.check((input) => Boolean(input.texture ?? input.color), 'give the layer a texture, a color, or both'),
  v.transform((input) => ({ ...input, name: input.name ?? input.texture ?? String(input.color) })),
)

export const layers = list(layer, 1, MAX_LAYERS)

export const slopeLayer = object({
  layers: v.optional(layers),
  biomes: v.optional(record(layers, MAX_BIOMES, 'lists of layers')),
})

export type Triplanar = Frozen<v.InferOutput<typeof triplanar>>
export type TriplanarInput = Frozen<v.InferInput<typeof triplanar>>
export type Layer = Frozen<v.InferOutput<typeof layer>>
export type LayerInput = Frozen<v.InferInput<typeof layer>>
export type Range = NonNullable<Layer['slope']>

export interface LayerLists<T = Layer> {
  readonly layers: readonly T[]
  /** The lists of those biomes that have their own. */
  readonly biomes: Readonly<Record<string, readonly T[]>>
}

export type Rules = Pick<Layer, keyof typeof ruleFields>
