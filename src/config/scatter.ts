import * as v from 'valibot'
import { color, type Frozen, fraction, list, name, number, numbers, object, orTypedArray, record } from './fields.ts'
import { ruleFields } from './material.ts'
import { isPlainObject } from './validate.ts'

/** Each with the distance to which it is drawn by default. */
export const BUILT_IN_MODELS = { pine: 2200, oak: 2200, palm: 1200, cactus: 600, boulder: 600, bush: 400, grass: 70 }
export type BuiltInModel = keyof typeof BUILT_IN_MODELS
const OWN_MODEL_DISTANCE = 600

/** Within one rule's distance of one viewer. */
const MAX_INSTANCES = 2e6
export const MAX_INSTANCES_IN_ALL = 2e7
const MAX_VERTICES = 200_000
const MAX_VERTICES_IN_ALL = 1e6

export const instancesOf = ({ density, distance }: { density: number; distance: number }): number =>
  density * Math.PI * distance ** 2

const rule = v.pipe(
  object({
    name: v.optional(name),
    model: name,
    /** Instances a square metre, where every rule below holds in full. */
    density: v.optional(number(1e-8, 100), 0.01),
    /** The least distance between two. */
    spacing: v.optional(number(0, 1e4), 0),
    ...ruleFields,
    /** Grows in proportion to this layer's weight. */
    layer: v.optional(name),
    size: v.optional(
      v.pipe(
        numbers<readonly [number, number]>(2, number(1e-3, 1e3)),
        v.check(([min, max]) => min <= max, 'use [smallest, largest]'),
      ),
      [0.7, 1.3],
    ),
    /** 0 stands upright, and 1 square to the ground. */
    tilt: v.optional(fraction, 0),
    color: v.optional(color, '#ffffff'),
    distance: v.optional(number(1, 1e4)),
  }),
  v.transform((input) => ({
    ...input,
    name: input.name ?? input.model,
    distance:
      input.distance ??
      (Object.hasOwn(BUILT_IN_MODELS, input.model) ? BUILT_IN_MODELS[input.model as BuiltInModel] : OWN_MODEL_DISTANCE),
  })),
  v.forward(
    v.check(
      (input) => instancesOf(input) <= MAX_INSTANCES,
      ({ input }) =>
        `that is over ${MAX_INSTANCES} instances within ${input.distance} m, so lower the density or the distance`,
    ),
    ['density'],
  ),
)

export const scatter = list(rule, 0, 8)

/** Checked copies. They pass validation again as they are. */
const copies = new WeakSet<object>()

function triples(item: v.GenericSchema<number>, most: number) {
  const fix = `use a multiple of 3 numbers, up to ${3 * most}`
  const array = v.pipe(
    v.array(item, fix),
    v.check((values) => values.length > 0 && values.length % 3 === 0, fix),
  )
  return orTypedArray<number[]>(array, 3 * most, fix)
}

const coordinate = number(-1e4, 1e4)
const INDEX_FIX = 'use the index of a vertex'

const newModel = v.pipe(
  object({
    /** In metres, standing on the origin. */
    positions: triples(coordinate, MAX_VERTICES),
    indices: v.optional(
      triples(v.pipe(v.number(INDEX_FIX), v.integer(INDEX_FIX), v.minValue(0, INDEX_FIX)), 2 * MAX_VERTICES),
    ),
    normals: v.optional(triples(coordinate, MAX_VERTICES)),
    /** Linear RGB, as in glTF. */
    colors: v.optional(triples(fraction, MAX_VERTICES)),
  }),
  v.rawCheck(({ dataset, addIssue }) => {
    if (!dataset.typed) return
    const { positions, indices, normals = positions, colors = positions } = dataset.value
    const count = positions.length / 3
    const stray = indices?.findIndex((index) => index >= count) ?? -1
    if (stray >= 0) addIssue({ message: `indices[${stray}] is ${indices?.[stray]}, but there are ${count} vertices` })
    if (!indices && count % 3 !== 0)
      addIssue({ message: `give indices, or three vertices a triangle and not ${count}` })
    if (normals.length !== 3 * count || colors.length !== 3 * count)
      addIssue({ message: `give normals and colors ${3 * count} numbers, as positions has` })
  }),
  v.transform((model) => {
    copies.add(model)
    return model
  }),
)

export const model = v.lazy((input) => (copies.has(input as object) ? v.any() : newModel)) as unknown as typeof newModel

const namedModels = record(model, 256, '{ positions, indices }')
const tooLarge = v.never(`use at most ${MAX_VERTICES_IN_ALL} vertices in all`)
const verticesOf = (all: object): number =>
  Object.values(all).reduce((sum, one) => sum + (one?.positions?.length ?? 0) / 3, 0)

export const models = v.lazy((input) =>
  isPlainObject(input) && verticesOf(input) > MAX_VERTICES_IN_ALL ? (tooLarge as never) : namedModels,
)

export type ScatterRule = Frozen<v.InferOutput<typeof rule>>
export type ScatterInput = Frozen<v.InferInput<typeof rule>>
export type Model = Frozen<v.InferOutput<typeof newModel>>
