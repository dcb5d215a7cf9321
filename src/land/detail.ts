import { CHUNK_CELLS } from './tile.ts'

// Levels are discs around the viewer, after Strugar's CDLOD. Lengths here are in chunks of the level in question.

/** The radius of a level. At 1080p and 60° it keeps cells under 14 px wide where the next level takes over. */
export const RANGE = 4.4
/** The width of a disc's rim, across which its heights morph to those of the next coarser level. */
export const MORPH_WIDTH = 1.3
/** A disc stays this far inside the next: the diagonal of a chunk that it touches, and the other's rim. */
export const NESTING = Math.SQRT2 + 2 * MORPH_WIDTH + 0.1
/** A disc touches at most this many chunks along an axis. */
export const DISC_CHUNKS = Math.ceil(2 * RANGE) + 1

export const chunkSize = (cellSize: number, level: number): number => cellSize * CHUNK_CELLS * (1 << level)

/** The coarsest level: about twenty of its chunks cover the view. */
export function rootLevelFor(cellSize: number, viewDistance: number): number {
  let level = 1
  while (2.5 * chunkSize(cellSize, level) < viewDistance) level++
  return level
}

/** Along one axis. It is measured from the edges, so that a child on its parent's edge is as far away to the bit. */
export function gapTo(index: number, size: number, metres: number): number {
  if (metres < index * size) return index * size - metres
  return metres > (index + 1) * size ? metres - (index + 1) * size : 0
}

/** Horizontal metres from a point to the nearest part of the square at indices `x` and `z`. */
export function distanceTo(x: number, z: number, size: number, point: { x: number; z: number }): number {
  const dx = gapTo(x, size, point.x)
  const dz = gapTo(z, size, point.z)
  return Math.sqrt(dx * dx + dz * dz)
}

/** How far from a viewer roots must reach: to the horizon, and under the disc of their children. */
export const rootReach = (cellSize: number, viewDistance: number): number =>
  Math.max(viewDistance, RANGE * chunkSize(cellSize, rootLevelFor(cellSize, viewDistance) - 1))

/** Calls `visit` for each square of `size` that comes nearer to a point than `reach`. */
export function forEachSquareWithin(
  point: { x: number; z: number },
  reach: number,
  size: number,
  visit: (x: number, z: number, distance: number) => void,
): void {
  // As integers, which also turns −0 into 0.
  for (let z = Math.floor((point.z - reach) / size) | 0; z * size < point.z + reach; z++) {
    for (let x = Math.floor((point.x - reach) / size) | 0; x * size < point.x + reach; x++) {
      const distance = distanceTo(x, z, size, point)
      if (distance < reach) visit(x, z, distance)
    }
  }
}

/** Volumes are drawn to this many level-0 chunks away, and close over the last share of that. */
export const VOLUME_RANGE = 12
export const CLOSING_SHARE = 0.25
