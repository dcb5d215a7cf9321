import { refuse } from '../config/errors.ts'
import { HEIGHT_LIMIT } from '../config/limits.ts'
import type { FlatStroke } from '../config/stroke.ts'
import { type Grid, padded, sizeOf, squareKey } from '../land/grid.ts'
import { ease } from '../land/math.ts'
import { PAINT_CHANNELS } from '../land/overlay.ts'
import { CHANNELS, type Channel, SHEET_SAMPLES, SHEET_SHIFT, SHEET_SIDE, type Sheet } from './edit-layer.ts'
import type { TerrainEdits } from './terrain-edits.ts'

/** Changes one vertex, at `at` in a sheet's channel and at `index` in the stroke's grid. */
type Touch = (values: Float32Array | Uint8Array, at: number, weight: number, index: number) => void

/** The level-0 vertices that a stroke can reach. */
function gridOf({ center, radius }: FlatStroke, spacing: number): Grid {
  const [x, z] = [center[0], center[2]].map((metres) => Math.ceil((metres - radius) / spacing) | 0)
  const [width, depth] = [center[0], center[2]].map(
    (metres, axis) => (Math.floor((metres + radius) / spacing) + 1 - (axis ? z : x)) | 0,
  )
  return { x, z, width, depth, spacing }
}

/** For each vertex, how far it lies under the mean of the square of `reach` vertices around it. */
function dips(edits: TerrainEdits, grid: Grid, reach: number): Float64Array {
  const around = padded(grid, reach)
  const heights = edits.heightsOn(around)
  const row = around.width + 1
  // Summed areas, of heights less the first, so that level ground sums to exactly 0.
  const sums = new Float64Array(row * (around.depth + 1))
  for (let j = 0; j < around.depth; j++) {
    for (let i = 0, inRow = 0; i < around.width; i++) {
      inRow += heights[j * around.width + i] - heights[0]
      sums[(j + 1) * row + i + 1] = sums[j * row + i + 1] + inRow
    }
  }
  const side = 2 * reach + 1
  const out = new Float64Array(sizeOf(grid))
  for (let j = 0; j < grid.depth; j++) {
    for (let i = 0, at = j * row; i < grid.width; i++, at++) {
      const sum = sums[at + side * row + side] - sums[at + side * row] - sums[at + side] + sums[at]
      out[j * grid.width + i] = sum / (side * side) - (heights[(j + reach) * around.width + i + reach] - heights[0])
    }
  }
  return out
}

/** Lays `channel` over the other paint, or with −1 takes paint off. */
const painter =
  (channel: number, strength: number): Touch =>
  (shares, at, weight) => {
    const cover = strength * weight
    let painted = 0
    let others = 0
    for (let k = 0; k < PAINT_CHANNELS; k++) {
      painted += shares[at + k]
      if (k === channel) continue
      shares[at + k] = Math.round(shares[at + k] * (1 - cover))
      others += shares[at + k]
    }
    if (channel >= 0) shares[at + channel] = Math.round(painted + (255 - painted) * cover) - others
  }

function toolOf(stroke: FlatStroke, edits: TerrainEdits, grid: Grid, paintChannel: number): [Channel, Touch] {
  const lifting = (metresAt: (index: number) => number): [Channel, Touch] => [
    'lift',
    (lifts, at, weight, index) => {
      lifts[at] += weight * metresAt(index)
      if (Math.abs(lifts[at]) > HEIGHT_LIMIT)
        refuse('the height that strokes add', lifts[at], `stay within ±${HEIGHT_LIMIT}`)
    },
  ]
  switch (stroke.tool) {
    case 'raise':
    case 'lower': {
      const amount = stroke.tool === 'raise' ? stroke.amount : -stroke.amount
      return lifting(() => amount)
    }
    case 'flatten': {
      const heights = edits.heightsOn(grid)
      const [{ strength }, level] = [stroke, stroke.center[1]]
      return lifting((index) => strength * (level - heights[index]))
    }
    case 'smooth': {
      const below = dips(edits, grid, Math.ceil(stroke.radius / grid.spacing / 8))
      const { strength } = stroke
      return lifting((index) => strength * below[index])
    }
    case 'paint':
      return ['paint', painter(paintChannel, stroke.strength)]
    case 'clearScatter':
    case 'restoreScatter':
      return ['cleared', (cleared, at) => (cleared[at] = Number(stroke.tool === 'clearScatter'))]
  }
}

/** The vertices that a stroke can reach, and the sheets as they are after it. It changes nothing itself. */
export function bakeStroke(stroke: FlatStroke, edits: TerrainEdits, paintChannel: number): [Grid, Sheet[]] {
  const grid = gridOf(stroke, edits.layer.cellSize)
  if (sizeOf(grid) === 0) return [grid, []]
  const [channel, touch] = toolOf(stroke, edits, grid, paintChannel)
  const { size, create } = CHANNELS[channel]
  const { radius, hardness } = stroke
  const [centerX, , centerZ] = stroke.center
  const softness = 1 / (radius * (1 - hardness))
  const baked: Sheet[] = []

  for (let z = grid.z >> SHEET_SHIFT; z * SHEET_SIDE < grid.z + grid.depth; z++) {
    for (let x = grid.x >> SHEET_SHIFT; x * SHEET_SIDE < grid.x + grid.width; x++) {
      const sheet = edits.layer.sheets.get(squareKey(x, z)) ?? { x, z }
      let values: Float32Array | Uint8Array | undefined
      const right = Math.min((x + 1) * SHEET_SIDE, grid.x + grid.width)
      const bottom = Math.min((z + 1) * SHEET_SIDE, grid.z + grid.depth)
      for (let j = Math.max(z * SHEET_SIDE, grid.z); j < bottom; j++) {
        const dz = j * grid.spacing - centerZ
        for (let i = Math.max(x * SHEET_SIDE, grid.x); i < right; i++) {
          const dx = i * grid.spacing - centerX
          const inside = radius - Math.sqrt(dx * dx + dz * dz)
          if (inside <= 0) continue
          values ??= sheet[channel]?.slice() ?? create(SHEET_SAMPLES)
          const at = ((j - z * SHEET_SIDE) * SHEET_SIDE + i - x * SHEET_SIDE) * size
          touch(values, at, ease(inside * softness), (j - grid.z) * grid.width + i - grid.x)
        }
      }
      if (values) baked.push({ ...sheet, [channel]: values })
    }
  }
  return [grid, baked]
}
