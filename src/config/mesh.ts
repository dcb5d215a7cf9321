import * as v from 'valibot'
import { choice, entity, type Frozen, name, number, numbers, object, point, type Vec3 } from './fields.ts'
import { MAX_LAYERS } from './limits.ts'
import { layers, triplanar } from './material.ts'
import { textures } from './textures.ts'

type Quaternion = readonly [x: number, y: number, z: number, w: number]

const factor = number(-1e6, 1e6)
const factors = numbers<Vec3>(3, factor)

/** Where a layer may lie on a mesh, besides by its own rules. */
const mask = object({
  /** The channel of the vertex colours that its cover is multiplied by. */
  color: v.optional(choice(['r', 'g', 'b'])),
  /** The corners of a box in the world. */
  min: v.optional(point),
  max: v.optional(point),
  /** Metres. */
  blend: v.optional(number(0, 1e6), 1),
})

const meshFields = {
  position: v.optional(point, [0, 0, 0]),
  rotation: v.optional(
    v.pipe(
      numbers<Quaternion>(4, number(-1e6, 1e6)),
      v.check((parts) => Math.hypot(...parts) > 1e-6, 'use a quaternion such as [0, 0, 0, 1]'),
    ),
    [0, 0, 0, 1],
  ),
  scale: v.optional(
    v.lazy((input) => (typeof input === 'number' ? factor : factors)),
    1,
  ),
  /** In object space, textures and layer rules move with the mesh. */
  space: v.optional(choice(['world', 'object']), 'world'),
  /** The terrain whose layers and biomes it takes, unless it has a `SlopeLayer`. */
  terrain: v.optional(v.nullable(entity), null),
  /** Metres above that terrain over which its shading turns into the ground's. */
  seam: v.optional(number(0, 1e4), 0.5),
  textures: v.optional(textures, {}),
  masks: v.optional(
    v.pipe(
      v.record(name, mask, 'use an object that maps layer names to masks'),
      v.maxEntries(MAX_LAYERS, `use at most ${MAX_LAYERS} masks`),
    ),
    {},
  ),
}

export const meshSchema = object(meshFields)

export const meshOptions = object({
  ...meshFields,
  triplanar: v.optional(triplanar),
  layers: v.optional(layers),
  /** An entity of yours to make a mesh, in place of a new one. */
  entity: v.optional(entity),
})

export type MeshValues = Frozen<v.InferOutput<typeof meshSchema>>
export type MeshInput = Frozen<v.InferInput<typeof meshSchema>>
export type MeshOptions = Frozen<v.InferInput<typeof meshOptions>>
