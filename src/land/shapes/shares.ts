import type { Shape, ShapeOf } from '../../config/shape.ts'
import { partsOf } from '../../config/shape-parts.ts'
import type { ShapeContext } from './field.ts'

/** Roughly how far a shape rises and falls from its middle. It is 0 where that is not known. */
function reliefOf(shape: Shape): number {
  if (typeof shape !== 'object') return 0
  if ('amplitude' in shape) return Math.abs(shape.amplitude)
  if (shape.type !== 'curve') return Math.max(0, ...partsOf<Shape>(shape).map(reliefOf))
  const outputs = shape.points.map(([, output]) => output)
  return (Math.max(...outputs) - Math.min(...outputs)) / 2
}

/** A context for each part of a sum, with that part's share of the relief. */
export function partContexts(sum: ShapeOf<'sum'>, context: ShapeContext): ShapeContext[] {
  const whole = reliefOf(sum)
  return sum.shapes.map((part) => ({ ...context, share: context.share * (reliefOf(part) / whole || 1) }))
}
