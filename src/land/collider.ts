import type { Land } from './land.ts'
import { heightsOn, type OverlaySource } from './overlay.ts'

export const COLLIDER_CELLS = 32

/** A square of the level-0 triangles. Each cell is split from its north-east corner to its south-west one. */
export interface Collider {
  /** The world position of the first height's corner. */
  readonly origin: readonly [x: number, y: number, z: number]
  /** Along each side. */
  readonly cells: number
  readonly cellSize: number
  /** `cells + 1` rows along +X, one after another along +Z. */
  readonly heights: Float32Array
}

export function buildCollider(land: Land, edits: OverlaySource | undefined, x: number, z: number): Collider {
  const { cellSize } = land.recipe
  const side = COLLIDER_CELLS + 1
  const grid = { x: x * COLLIDER_CELLS, z: z * COLLIDER_CELLS, width: side, depth: side, spacing: cellSize }
  const heights = heightsOn(new Float32Array(side * side), land, edits, grid)
  return { origin: [grid.x * cellSize, 0, grid.z * cellSize], cells: COLLIDER_CELLS, cellSize, heights }
}
