import * as v from 'valibot'
import { type Frozen, fraction, number, object, switchable } from './fields.ts'

const settings = object({
  /** The radius of a tunnel. Chambers, arches and undercuts are in proportion. */
  size: v.optional(number(0.01, 1e4), 4),
  /** Between tunnels. */
  spacing: v.optional(number(1, 1e6), 220),
  /** Of the floors, under the ground. */
  depth: v.optional(number(0, 1e5), 32),
  openings: v.optional(fraction, 0.6),
  chambers: v.optional(fraction, 0.5),
  arches: v.optional(fraction, 0.3),
  undercuts: v.optional(fraction, 0.5),
})

/** In a biome, `null` leaves out the terrain's caves. */
export const caves = switchable(settings)

export type Caves = Frozen<v.InferOutput<typeof settings>>
