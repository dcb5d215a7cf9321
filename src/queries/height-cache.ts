import type { TerrainRecord } from '../components/terrain-record.ts'
import { onTriangles } from '../land/cell.ts'
import type { Land, Samples } from '../land/land.ts'

export const BLOCK_SHIFT = 4
export const BLOCK_CELLS = 1 << BLOCK_SHIFT
export const BLOCK_ROW = BLOCK_CELLS + 1

/** Blocks wrap around a square this many to a side, which bounds the cache at 5 MB. */
const RING = 64
/** A block costs about as much as this many single cells, so it is built on that visit. */
const VISITS_TO_BUILD = 3

/** Level-0 heights, as a chunk's mesh has them. */
export class HeightCache {
  readonly #blocks: (Float32Array | undefined)[] = new Array(RING * RING).fill(undefined)
  /** For each slot: the block's x and z, and its visits. It is built if those have reached `VISITS_TO_BUILD`. */
  readonly #tags = new Int32Array(3 * RING * RING)
  readonly #cell = new Float32Array(4)
  readonly #keepCell = ({ height }: Samples): void => {
    for (let i = 0; i < 4; i++) this.#cell[i] = height[i]
  }
  readonly cellSize: number

  constructor(readonly land: Land) {
    this.cellSize = land.recipe.cellSize
  }

  /** The block's heights once it has had `VISITS_TO_BUILD` visits. They are valid until the next call. */
  #visit(x: number, z: number, visits: number): Float32Array | undefined {
    const slot = (z & (RING - 1)) * RING + (x & (RING - 1))
    const tags = this.#tags
    const earlier = tags[3 * slot] === x && tags[3 * slot + 1] === z ? tags[3 * slot + 2] : 0
    if (earlier >= VISITS_TO_BUILD) return this.#blocks[slot]
    const block = earlier + visits >= VISITS_TO_BUILD ? this.#build(slot, x, z) : undefined
    tags[3 * slot] = x
    tags[3 * slot + 1] = z
    tags[3 * slot + 2] = earlier + visits
    return block
  }

  #build(slot: number, x: number, z: number): Float32Array {
    const grid = { x: x * BLOCK_CELLS, z: z * BLOCK_CELLS, width: BLOCK_ROW, depth: BLOCK_ROW, spacing: this.cellSize }
    return this.land.sample(grid, ({ height }) => {
      const block = this.#blocks[slot] ?? new Float32Array(BLOCK_ROW * BLOCK_ROW)
      block.set(height.subarray(0, block.length))
      this.#blocks[slot] = block
      return block
    })
  }

  heightAt(x: number, z: number): number {
    const cellX = Math.floor(x / this.cellSize)
    const cellZ = Math.floor(z / this.cellSize)
    const u = x / this.cellSize - cellX
    const v = z / this.cellSize - cellZ
    const block = this.#visit(cellX >> BLOCK_SHIFT, cellZ >> BLOCK_SHIFT, 1)
    const at = (cellZ & (BLOCK_CELLS - 1)) * BLOCK_ROW + (cellX & (BLOCK_CELLS - 1))
    if (block) return onTriangles(block, at, BLOCK_ROW, u, v)
    this.land.sample({ x: cellX, z: cellZ, width: 2, depth: 2, spacing: this.cellSize }, this.#keepCell)
    return onTriangles(this.#cell, 0, 2, u, v)
  }
}

const caches = new WeakMap<Land, HeightCache>()

export function heightCacheOf({ land }: TerrainRecord): HeightCache {
  let cache = caches.get(land)
  if (!cache) {
    cache = new HeightCache(land)
    caches.set(land, cache)
  }
  return cache
}
