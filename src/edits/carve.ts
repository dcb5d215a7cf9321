import { refuse } from '../config/errors.ts'
import type { SolidStroke } from '../config/stroke.ts'
import { type Grid, squareKey } from '../land/grid.ts'
import { clamp } from '../land/math.ts'
import { BRICK_NODES, BRICK_SIDE, type Brick, limitIndex, NO_LIMIT, STEPS_A_CELL } from '../land/volume/brick.ts'
import { SKIN } from '../land/volume/feature.ts'
import { SHEET_SHIFT, type Sheet } from './edit-layer.ts'
import type { TerrainEdits } from './terrain-edits.ts'

// In cells.
const MAX_RADIUS = 32
const MAX_LENGTH = 256
const MAX_FROM_GROUND = 1024

const UNTOUCHED = Int8Array.from({ length: 2 * BRICK_NODES }, (_, i) => (i & 1 ? NO_LIMIT : -NO_LIMIT))

/** In nodes, which lie over the middles of cells. */
interface Capsule {
  from: number[]
  axis: number[]
  radius: number
}

function capsuleOf({ center, to = center, radius }: SolidStroke, edits: TerrainEdits): Capsule {
  const { cellSize } = edits.layer
  const from = center.map((metres, axis) => metres / cellSize - (axis === 1 ? 0 : 0.5))
  const axis = to.map((metres, axis) => (metres - center[axis]) / cellSize)
  if (radius < cellSize || radius > MAX_RADIUS * cellSize)
    refuse(
      'radius',
      radius,
      `dig or fill with ${cellSize} to ${MAX_RADIUS * cellSize}, which is 1 to ${MAX_RADIUS} times cellSize`,
    )
  if (axis.reduce((sum, cells) => sum + cells * cells, 0) > MAX_LENGTH * MAX_LENGTH)
    refuse('to', to, `use a point within ${MAX_LENGTH * cellSize} m of center`)
  const [ground] = edits.heightsOn({
    x: Math.round(from[0]) | 0,
    z: Math.round(from[2]) | 0,
    width: 1,
    depth: 1,
    spacing: cellSize,
  })
  if (Math.abs(center[1] - ground) > MAX_FROM_GROUND * cellSize)
    refuse('center', center, `use a point within ${MAX_FROM_GROUND * cellSize} m of the ground, which is at ${ground}`)
  return { from, axis, radius: radius / cellSize }
}

/** Negative inside. */
function distanceFrom({ from, axis, radius }: Capsule, x: number, y: number, z: number): number {
  const ax = axis[0]
  const ay = axis[1]
  const az = axis[2]
  const dx = x - from[0]
  const dy = y - from[1]
  const dz = z - from[2]
  const t = clamp((dx * ax + dy * ay + dz * az) / (ax * ax + ay * ay + az * az || 1), 0, 1)
  const ex = dx - t * ax
  const ey = dy - t * ay
  const ez = dz - t * az
  return Math.sqrt(ex * ex + ey * ey + ez * ez) - radius
}

/** The same brick if that changes nothing. */
function carved(brick: Brick, capsule: Capsule, isDig: boolean): Brick {
  let limits: Int8Array | undefined
  for (let j = 0; j < BRICK_SIDE; j++) {
    for (let i = 0; i < BRICK_SIDE; i++) {
      for (let k = 0; k < BRICK_SIDE; k++) {
        const steps = Math.round(
          clamp(distanceFrom(capsule, brick.x + i, brick.y + k, brick.z + j), -SKIN, SKIN) * STEPS_A_CELL,
        )
        for (let at = limitIndex(i, k, j), end = at + 2; at < end; at++) {
          const limit = isDig ? Math.min(brick.limits[at], steps) : Math.max(brick.limits[at], -steps)
          if (limit === brick.limits[at]) continue
          limits ??= brick.limits.slice()
          limits[at] = limit
        }
      }
    }
  }
  return limits ? { ...brick, limits } : brick
}

/** The vertices that a dig or a fill can reach, and the sheets as they are after it. It changes nothing itself. */
export function bakeSolid(stroke: SolidStroke, edits: TerrainEdits): [Grid, Sheet[]] {
  const capsule = capsuleOf(stroke, edits)
  const { from, axis, radius } = capsule
  const min = from.map((start, i) => Math.floor(start + Math.min(axis[i], 0) - radius - SKIN) | 0)
  const max = from.map((start, i) => Math.ceil(start + Math.max(axis[i], 0) + radius + SKIN) | 0)
  const [firstX, firstY, firstZ] = min.map((node) => node & -BRICK_SIDE)
  const middle = (BRICK_SIDE - 1) / 2
  const baked = new Map<number, Sheet>()
  for (let z = firstZ; z <= max[2]; z += BRICK_SIDE) {
    for (let x = firstX; x <= max[0]; x += BRICK_SIDE) {
      const square = { x: x >> SHEET_SHIFT, z: z >> SHEET_SHIFT }
      const key = squareKey(square.x, square.z)
      for (let y = firstY; y <= max[1]; y += BRICK_SIDE) {
        if (distanceFrom(capsule, x + middle, y + middle, z + middle) > SKIN + BRICK_SIDE) continue
        const sheet: Sheet = baked.get(key) ?? edits.layer.sheets.get(key) ?? square
        const { bricks = [] } = sheet
        const before = bricks.find((brick) => brick.x === x && brick.y === y && brick.z === z) ?? {
          x,
          y,
          z,
          limits: UNTOUCHED,
        }
        const after = carved(before, capsule, stroke.tool === 'dig')
        if (after !== before)
          baked.set(key, { ...sheet, bricks: [...bricks.filter((brick) => brick !== before), after] })
      }
    }
  }
  const grid = {
    x: min[0],
    z: min[2],
    width: max[0] - min[0] + 2,
    depth: max[2] - min[2] + 2,
    spacing: edits.layer.cellSize,
  }
  return [grid, [...baked.values()]]
}
