import * as v from 'valibot'
import { oneOf } from './errors.ts'
import { type Frozen, fraction, height, name, number, object, point } from './fields.ts'

const brush = {
  center: point,
  radius: number(1e-3, 1e6),
  /** The share of the radius that has the full effect. It falls smoothly to none at the rim. */
  hardness: v.optional(fraction, 0),
}
const strength = v.optional(fraction, 1)

/** A ball, or with `to` a capsule. */
const solid = { center: point, radius: brush.radius, to: v.optional(point) }

const tools = [
  object({ tool: v.literal('raise'), ...brush, amount: v.optional(height, 1) }),
  object({ tool: v.literal('lower'), ...brush, amount: v.optional(height, 1) }),
  /** To the height of `center`. */
  object({ tool: v.literal('flatten'), ...brush, strength }),
  object({ tool: v.literal('smooth'), ...brush, strength }),
  /** A `layer` of `null` takes paint off. */
  object({ tool: v.literal('paint'), ...brush, strength, layer: v.nullable(name) }),
  object({ tool: v.literal('clearScatter'), ...brush }),
  object({ tool: v.literal('restoreScatter'), ...brush }),
  object({ tool: v.literal('dig'), ...solid }),
  object({ tool: v.literal('fill'), ...solid }),
] as const

export const strokeSchema = v.variant('tool', tools, oneOf(tools.map(({ entries }) => entries.tool.literal)))

/** Plain data. The same strokes in the same order give the same bits on any machine. */
export type Stroke = Frozen<v.InferInput<typeof strokeSchema>>
type ValidStroke = Frozen<v.InferOutput<typeof strokeSchema>>
export type SolidStroke = Extract<ValidStroke, { tool: 'dig' | 'fill' }>
export type FlatStroke = Exclude<ValidStroke, SolidStroke>
