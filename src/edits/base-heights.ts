import { type Grid, padded, sizeOf } from '../land/grid.ts'
import type { Land } from '../land/land.ts'
import { heightsOn } from '../land/overlay.ts'

/** Cells. The strokes of a drag mostly fall within this of the last. */
const MARGIN = 12

const contains = (outer: Grid, { x, z, width, depth }: Grid): boolean =>
  x >= outer.x && z >= outer.z && x + width <= outer.x + outer.width && z + depth <= outer.z + outer.depth

/** Unedited level-0 heights. It keeps those around the last request. */
export class BaseHeights {
  #kept: { land: Land; grid: Grid; heights: Float32Array } | undefined

  on(land: Land, grid: Grid): Float32Array {
    if (this.#kept?.land !== land || !contains(this.#kept.grid, grid)) {
      const wider = padded(grid, MARGIN)
      this.#kept = { land, grid: wider, heights: heightsOn(new Float32Array(sizeOf(wider)), land, undefined, wider) }
    }
    const { heights, grid: kept } = this.#kept
    const out = new Float32Array(sizeOf(grid))
    for (let j = 0, from = (grid.z - kept.z) * kept.width + grid.x - kept.x; j < grid.depth; j++, from += kept.width) {
      out.set(heights.subarray(from, from + grid.width), j * grid.width)
    }
    return out
  }
}
