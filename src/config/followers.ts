import * as v from 'valibot'
import { entity, type Frozen, flag, fraction, height, number, numbers, object, point, type Vec3 } from './fields.ts'

const grounded = {
  /** By default, the world's first. */
  terrain: v.optional(v.nullable(entity), null),
  position: v.optional(point, [0, 0, 0]),
  /** Metres above the ground. */
  offset: v.optional(height, 0),
  tilt: v.optional(
    v.lazy((input) => (typeof input === 'boolean' ? v.pipe(flag, v.transform(Number)) : fraction)),
    0,
  ),
}

/** It lets through what `read` adds, so that what was read can be written back. */
export const groundedSchema = object({
  ...grounded,
  normal: v.optional(v.unknown()),
  rotation: v.optional(v.unknown()),
})

export const anchorSchema = object({
  position: v.optional(point, [0, 0, 0]),
  /** Metres of ground around it. */
  radius: v.optional(number(0, 1000), 16),
  /** Metres a second. The ground is also there for the next quarter second of the way. */
  velocity: v.optional(numbers<Vec3>(3, number(-1e5, 1e5)), [0, 0, 0]),
})

type GroundedSchema = v.ObjectSchema<typeof grounded, undefined>
export type GroundedInput = Frozen<v.InferInput<GroundedSchema>>
export type GroundedSettings = Frozen<v.InferOutput<GroundedSchema>>
export type AnchorInput = Frozen<v.InferInput<typeof anchorSchema>>
export type AnchorValues = Frozen<v.InferOutput<typeof anchorSchema>>
