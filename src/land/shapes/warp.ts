import type { ShapeOf } from '../../config/shape.ts'
import { sizeOf } from '../grid.ts'
import { hash } from '../random.ts'
import type { ShapeContext } from './field.ts'
import { createOctaves, type Octave, sumOctaves } from './octave.ts'

/** Those that displace along X, and along Z. */
export function warpOctaves(warp: ShapeOf<'warp'>, context: ShapeContext): Octave[][] {
  const series = { ...warp, amplitude: warp.amount, gain: 0.4, lacunarity: 2.3 }
  return [1, 2].map((axis) => createOctaves({ ...series, seed: hash(warp.seed, axis) }, context))
}

/** A context in which shapes read their noise at displaced positions. The displacement is the same at every level. */
export function warped(warp: ShapeOf<'warp'>, context: ShapeContext): ShapeContext {
  const [alongX, alongZ] = warpOctaves(warp, context)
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
