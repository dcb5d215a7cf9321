import { type Grid, padded, sizeOf } from '../grid.ts'
import { ease } from '../math.ts'
import { borrow, borrowFilled } from '../scratch.ts'
import { type Border, evaluated, type Fill } from './field.ts'
import type { Flow } from './gullies.ts'

/** The slopes at which gullies start, and from which they have their full depth. */
const LEAST_SLOPE = 0.05
export const FULL_SLOPE = 0.45

const freedomOn = (slopeX: number, slopeZ: number): number =>
  ease((Math.sqrt(slopeX * slopeX + slopeZ * slopeZ) - LEAST_SLOPE) / (FULL_SLOPE - LEAST_SLOPE))

/** The flow before any gully. */
export function startFlow(ground: Fill, grid: Grid, wavelength: number): Flow {
  const around = padded(grid, 1)
  const h = evaluated(ground, around).height
  const row = around.width
  const { spacing } = grid
  const count = sizeOf(grid)
  const flow = {
    carved: borrowFilled(count, 0),
    slopeX: borrow(count),
    slopeZ: borrow(count),
    freedom: borrow(count),
    relief: borrow(count),
  }
  for (let j = 0, to = 0; j < grid.depth; j++) {
    for (let i = 0, at = (j + 1) * row + 1; i < grid.width; i++, at++, to++) {
      const slopeX = (h[at + 1] - h[at - 1]) / (2 * spacing)
      const slopeZ = (h[at + row] - h[at - row]) / (2 * spacing)
      const bulge = (4 * h[at] - h[at + 1] - h[at - 1] - h[at + row] - h[at - row]) / (spacing * spacing)
      flow.slopeX[to] = slopeX
      flow.slopeZ[to] = slopeZ
      flow.freedom[to] = freedomOn(slopeX, slopeZ)
      // Summits rise to a point; valley floors stay as they are.
      flow.relief[to] = 0.5 * ease(0.6 * bulge * wavelength - LEAST_SLOPE)
    }
  }
  return flow
}

/** Adds a border's slope, and lets gullies start afresh on it. */
export function followBorder({ slopeX, slopeZ, freedom }: Flow, grid: Grid, border: Border): void {
  const lift = border.liftOn(padded(grid, 1))
  if (!lift) return
  const row = grid.width + 2
  for (let j = 0, to = 0; j < grid.depth; j++) {
    for (let i = 0, at = (j + 1) * row + 1; i < grid.width; i++, at++, to++) {
      const riseX = (lift[at + 1] - lift[at - 1]) / (2 * grid.spacing)
      const riseZ = (lift[at + row] - lift[at - row]) / (2 * grid.spacing)
      slopeX[to] += riseX
      slopeZ[to] += riseZ
      freedom[to] += (freedomOn(slopeX[to], slopeZ[to]) - freedom[to]) * freedomOn(riseX, riseZ)
    }
  }
}

export function isStill({ carved, freedom, relief }: Flow, count: number): boolean {
  for (let i = 0; i < count; i++) if (freedom[i] !== 0 || relief[i] !== 0 || carved[i] !== 0) return false
  return true
}
