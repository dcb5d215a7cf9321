import * as v from 'valibot'
import { color, type Frozen, number, numbers, object, point, switchable } from './fields.ts'

const matrix = v.optional(v.nullable(numbers(16, number(-1e12, 1e12))), null)

export const viewerSchema = v.pipe(
  object({
    position: v.optional(point, [0, 0, 0]),
    /** `null` looks north. */
    target: v.optional(v.nullable(point), null),
    up: v.optional(
      v.pipe(
        point,
        v.check((up) => up.some((part) => part !== 0), 'use a direction such as [0, 1, 0]'),
      ),
      [0, 1, 0],
    ),
    fov: v.optional(number(0.1, 179), 60),
    near: v.optional(number(1e-3, 1e7), 0.3),
    /** `null` reaches as far as the terrain does. */
    far: v.optional(v.nullable(number(1e-3, 1e12)), null),
    view: matrix,
    projection: matrix,
    /** A light at the eye. It lights white to white at `range` metres, and fades out by four times that. */
    lamp: v.optional(
      switchable(object({ color: v.optional(color, '#ffe2b8'), range: v.optional(number(0.01, 1e5), 12) })),
      null,
    ),
  }),
  v.forward(
    v.check(
      ({ near, far }) => far === null || near < far,
      ({ input }) => `use a distance beyond near, which is ${input.near}`,
    ),
    ['far'],
  ),
)

export type ViewerInput = Frozen<v.InferInput<typeof viewerSchema>>
export type ViewerValues = Frozen<v.InferOutput<typeof viewerSchema>>
