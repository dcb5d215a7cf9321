import { MAX_BIOMES } from '../config/limits.ts'
import type { Grid } from '../land/grid.ts'
import { PAINT_CHANNELS } from '../land/overlay.ts'
import {
  CHUNK_CELLS,
  CHUNK_VERTICES,
  fillGeometry,
  gridOfTile,
  markQuadrants,
  quadrantsAt,
  type Span,
  type Square,
  strideOf,
  surfaceSide,
  type Tile,
  weightIndex,
} from '../land/tile.ts'
import type { EditLayer } from './edit-layer.ts'

/** `part` of a tile's samples, which starts at column `left` and row `top`. */
interface Part extends Grid {
  left: number
  top: number
}

/** True if any height changed. */
function layLift(tile: Tile, row: number, part: Part, lift: Float32Array | undefined): boolean {
  if (!lift && !tile.unedited) return false
  tile.unedited ??= tile.samples.slice()
  const { samples, unedited } = tile
  let isChanged = false
  for (let j = 0, from = 0; j < part.depth; j++) {
    for (let at = (part.top + j) * row + part.left, end = at + part.width; at < end; at++, from++) {
      const before = samples[at]
      samples[at] = lift ? unedited[at] + lift[from] : unedited[at]
      if (samples[at] !== before) isChanged = true
    }
  }
  return isChanged
}

/** True if any share changed. A quadrant stays marked when its paint comes off, which only costs a fetch. */
function layPaint(tile: Tile, side: number, part: Part, channels: number, paint: Uint8Array | undefined): boolean {
  if (!paint && !tile.paint) return false
  tile.paint ??= new Uint8Array(PAINT_CHANNELS * CHUNK_VERTICES * CHUNK_VERTICES)
  const images = tile.paint
  const stride = (side - 1) / CHUNK_CELLS
  // The first column and row of samples lie outside the chunk.
  const [firstI, firstJ] = [part.left, part.top].map((sample) => Math.ceil(Math.max(0, sample - 1) / stride))
  const right = Math.min(side, part.left + part.width - 1)
  const bottom = Math.min(side, part.top + part.depth - 1)
  let isChanged = false
  for (let channel = 0; channel < channels; channel++) {
    let quadrants = 0
    for (let j = firstJ; j * stride < bottom; j++) {
      for (let i = firstI; i * stride < right; i++) {
        const from = (j * stride + 1 - part.top) * part.width + i * stride + 1 - part.left
        const share = paint ? paint[PAINT_CHANNELS * from + channel] : 0
        const to = weightIndex(channel, i, j)
        if (images[to] !== share) isChanged = true
        images[to] = share
        if (share > 0) quadrants |= quadrantsAt(i, j)
      }
    }
    markQuadrants(tile, quadrants, MAX_BIOMES + channel)
  }
  return isChanged
}

/** Lays the edits within `span`, of level-0 vertices, over a tile. It returns the same tile if that changed nothing. */
export function reshapeTile(layer: EditLayer, square: Square, tile: Tile, span: Span): Tile {
  const grid = gridOfTile(square, layer.cellSize)
  const stride = strideOf(square.level)
  const side = surfaceSide(square.level)
  const left = Math.max(0, Math.ceil(span.left / stride) - grid.x) | 0
  const top = Math.max(0, Math.ceil(span.top / stride) - grid.z) | 0
  const right = Math.min(side + 1, Math.floor(span.right / stride) - grid.x) | 0
  const bottom = Math.min(side + 1, Math.floor(span.bottom / stride) - grid.z) | 0
  if (left > right || top > bottom) return tile

  const { spacing } = grid
  const part = {
    x: grid.x + left,
    z: grid.z + top,
    width: right - left + 1,
    depth: bottom - top + 1,
    spacing,
    left,
    top,
  }
  const overlay = layer.overlay(part)
  const isLifted = layLift(tile, grid.width, part, overlay?.lift)
  const isPainted = layPaint(tile, side, part, layer.paintNames.length, overlay?.paint)
  if (!isLifted && !isPainted) return tile

  // A sample bends the surface of its neighbours, whose indices start one sample later.
  const surface = isLifted
    ? {
        left: Math.max(0, left - 2),
        top: Math.max(0, top - 2),
        right: Math.min(side - 1, right),
        bottom: Math.min(side - 1, bottom),
      }
    : null
  if (surface) fillGeometry(tile, side, spacing, surface)
  return { ...tile, edit: { count: (tile.edit?.count ?? 0) + 1, surface, isPainted } }
}
