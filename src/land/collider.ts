import { sizeOf } from './grid.ts'
import type { GroundCache } from './ground-cache.ts'
import { heightsOn } from './overlay.ts'
import { CHUNK_CELLS, CHUNK_VERTICES } from './tile.ts'
import { gridAround, trianglesOf } from './volume/triangles.ts'
import type { Volume } from './volume/volume.ts'

/** A square of the level-0 triangles. Each cell is split from its north-east corner to its south-west one. */
export interface Collider {
  /** The world position of the first height's corner. */
  readonly origin: readonly [x: number, y: number, z: number]
  /** Along each side. */
  readonly cells: number
  readonly cellSize: number
  /** `cells + 1` rows along +X, one after another along +Z. */
  readonly heights: Float32Array
  /** Where there are caves, digs or fills: all of the square's triangles, from `origin`. Use it in place of `heights`. */
  readonly mesh: { readonly positions: Float32Array; readonly indices: Uint32Array } | null
}

function meshOf(volume: Volume, heights: Float32Array, cellSize: number): Collider['mesh'] {
  const own = trianglesOf(volume, cellSize)
  const grid = gridAround(volume)
  const positions = new Float32Array(3 * heights.length + own.positions.length)
  for (let i = 0; i < heights.length; i++) {
    positions[3 * i] = (i % CHUNK_VERTICES) * cellSize
    positions[3 * i + 1] = heights[i]
    positions[3 * i + 2] = Math.floor(i / CHUNK_VERTICES) * cellSize
  }
  positions.set(own.positions, 3 * heights.length)
  const indices = new Uint32Array(grid.length + own.indices.length)
  indices.set(grid)
  for (let i = 0; i < own.indices.length; i++) indices[grid.length + i] = heights.length + own.indices[i]
  return { positions, indices }
}

export function buildCollider({ land, edits, volumes, cellSize }: GroundCache, x: number, z: number): Collider {
  const grid = {
    x: x * CHUNK_CELLS,
    z: z * CHUNK_CELLS,
    width: CHUNK_VERTICES,
    depth: CHUNK_VERTICES,
    spacing: cellSize,
  }
  const heights = heightsOn(new Float32Array(sizeOf(grid)), land, edits, grid)
  const volume = volumes.at(x, z)
  return {
    origin: [grid.x * cellSize, 0, grid.z * cellSize],
    cells: CHUNK_CELLS,
    cellSize,
    heights,
    mesh: volume && meshOf(volume, heights, cellSize),
  }
}
