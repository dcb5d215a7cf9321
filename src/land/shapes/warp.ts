import type { ShapeOf } from '../../config/shape.ts'
import { sizeOf } from '../grid.ts'
import { hash } from '../random.ts'
import type { ShapeContext } from './field.ts'
import { createOctaves, sumOctaves } from './octave.ts'

/** A context in which shapes read their noise at displaced positions. The displacement is the same at every level. */
export function warped(warp: Omit<ShapeOf<'warp'>, 'type' | 'shape'>, context: ShapeContext): ShapeContext {
  const series = { ...warp, amplitude: warp.amount, gain: 0.4, lacunarity: 2.3 }
  const alongX = createOctaves({ ...series, seed: hash(warp.seed, 1) }, context)
  const alongZ = createOctaves({ ...series, seed: hash(warp.seed, 2) }, context)
  return {
    ...context,
    locate(xs, zs, grid) {
      context.locate(xs, zs, grid)
      const shiftsX = sumOctaves(grid, alongX, context)
      const shiftsZ = sumOctaves(grid, alongZ, context)
      for (let i = 0, count = sizeOf(grid); i < count; i++) {
        xs[i] += shiftsX[i]
        zs[i] += shiftsZ[i]
      }
    },
  }
}
