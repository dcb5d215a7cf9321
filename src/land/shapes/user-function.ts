import { show, TerrainError } from '../../config/errors.ts'
import { HEIGHT_LIMIT } from '../../config/limits.ts'
import type { HeightFunction } from '../../config/shape.ts'
import { sizeOf } from '../grid.ts'
import { borrowPositions, type Fill, type ShapeContext } from './field.ts'

/** Calls a user's function, and names the place if it throws. */
export function callAt<T>(subject: string, call: (x: number, z: number) => T, x: number, z: number): T {
  try {
    return call(x, z)
  } catch (cause) {
    throw new TerrainError(`${subject} threw at x = ${x}, z = ${z}: ${cause}`, { cause })
  }
}

export function userFunction(heightAt: HeightFunction, { locate, cellSize }: ShapeContext): Fill {
  const sample = (x: number, z: number): number => {
    const height = callAt('the shape function', heightAt, x, z)
    if (typeof height === 'number' && Math.abs(height) <= HEIGHT_LIMIT) return height
    throw new TerrainError(
      `the shape function returned ${show(height)} at x = ${x}, z = ${z}; return a height within ±${HEIGHT_LIMIT}`,
    )
  }

  return ({ height, variance }, grid) => {
    const { width, depth, spacing } = grid
    const [xs, zs] = borrowPositions(locate, grid)
    for (let i = 0; i < sizeOf(grid); i++) height[i] = sample(xs[i], zs[i])
    variance.fill(0, 0, sizeOf(grid))
    if (spacing === cellSize) return

    // A function has no spectrum to ask, so the slope that this spacing hides is probed. Only world-even samples
    // probe, which costs half as many calls again; those between take the mean, and the window's rim has none.
    const firstI = 1 + ((grid.x + 1) & 1)
    const firstJ = 1 + ((grid.z + 1) & 1)
    for (let j = firstJ; j < depth - 1; j += 2) {
      for (let i = firstI; i < width - 1; i += 2) {
        const at = j * width + i
        const fineX = (sample(xs[at] + cellSize, zs[at]) - height[at]) / cellSize
        const fineZ = (sample(xs[at], zs[at] + cellSize) - height[at]) / cellSize
        const coarseX = (height[at + 1] - height[at - 1]) / (2 * spacing)
        const coarseZ = (height[at + width] - height[at - width]) / (2 * spacing)
        const lost = Math.max(0, fineX * fineX + fineZ * fineZ - coarseX * coarseX - coarseZ * coarseZ)
        for (let dj = -1; dj <= 1; dj++) {
          for (let di = -1; di <= 1; di++) variance[at + dj * width + di] += lost / ((1 + di * di) * (1 + dj * dj))
        }
      }
    }
  }
}
