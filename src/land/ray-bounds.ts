import { Envelope } from './envelope.ts'
import { BLOCK_CELLS, BLOCK_ROW, BLOCK_SIZE, type GroundCache, SLAB_SIZE } from './ground-cache.ts'
import { rangeOf } from './math.ts'

export const SECTOR_SHIFT = 5
const SECTOR_BLOCKS = 1 << SECTOR_SHIFT
/** 8 kB each. */
const MAX_SECTORS = 512

const UNKNOWN = [-Infinity, Infinity]

/** Where a block's bounds are in its sector's. */
export const boundsIndex = (x: number, z: number): number =>
  2 * ((z & (SECTOR_BLOCKS - 1)) * SECTOR_BLOCKS + (x & (SECTOR_BLOCKS - 1)))

const leveled = new Float64Array(BLOCK_SIZE)

/** Two leaning planes hold a hillside far more tightly than two level ones. */
function slabOf(heights: Float32Array): number[] {
  const last = BLOCK_ROW - 1
  const middle = last / 2
  const riseX = (heights[middle * BLOCK_ROW + last] - heights[middle * BLOCK_ROW]) / last
  const riseZ = (heights[last * BLOCK_ROW + middle] - heights[middle]) / last
  for (let j = -1, at = 0; j < last; j++)
    for (let i = -1; i < last; i++, at++) leveled[at] = heights[at] - i * riseX - j * riseZ
  return [...rangeOf(heights, BLOCK_SIZE), riseX, riseZ, ...rangeOf(leveled, BLOCK_SIZE)]
}

/** The lowest and highest ground in each block of a square, as far as that is known. */
export interface Sector {
  x: number
  z: number
  bounds: Float32Array
  isEstimated: boolean
}

/** What lets rays skip ground: estimates for blocks that are not built, and exact bounds for those that are. */
export class RayBounds {
  readonly envelope: Envelope
  readonly #sectors = new Map<number, Sector>()
  #lastSector: Sector | undefined

  constructor(readonly cache: GroundCache) {
    this.envelope = new Envelope(cache.land, BLOCK_CELLS * cache.cellSize)
  }

  /** The slot of a block, with its slab. The block's exact bounds replace the estimate at `at`. */
  openBlock(x: number, z: number, bounds: Float32Array, at: number): number {
    const slot = this.cache.slotOf(x, z)
    const { heights, slabs } = this.cache
    if (Number.isNaN(slabs[SLAB_SIZE * slot])) slabs.set(slabOf(heights.subarray(slot * BLOCK_SIZE)), SLAB_SIZE * slot)
    bounds[at] = slabs[SLAB_SIZE * slot]
    bounds[at + 1] = slabs[SLAB_SIZE * slot + 1]
    return slot
  }

  forget(x: number, z: number): void {
    this.sector(x >> SECTOR_SHIFT, z >> SECTOR_SHIFT).bounds.set(UNKNOWN, boundsIndex(x, z))
  }

  sector(x: number, z: number): Sector {
    if (this.#lastSector?.x === x && this.#lastSector.z === z) return this.#lastSector
    const key = (x << 15) ^ z
    let sector = this.#sectors.get(key)
    if (sector?.x !== x || sector.z !== z) {
      const bounds = new Float32Array(2 * SECTOR_BLOCKS * SECTOR_BLOCKS)
      for (let i = 0; i < bounds.length; i++) bounds[i] = UNKNOWN[i & 1]
      sector = { x, z, bounds, isEstimated: !this.envelope.isUseful }
      if (this.#sectors.size === MAX_SECTORS) this.#sectors.delete(this.#sectors.keys().next().value as number)
      this.#sectors.set(key, sector)
    }
    this.#lastSector = sector
    return sector
  }

  /** Bounds all of a sector's blocks from their corners, for about the cost of building four. */
  estimate(sector: Sector): void {
    const side = SECTOR_BLOCKS + 1
    const { envelope } = this
    envelope.narrow(
      sector.bounds,
      {
        x: sector.x * SECTOR_BLOCKS,
        z: sector.z * SECTOR_BLOCKS,
        width: side,
        depth: side,
        spacing: envelope.spacing,
      },
      this.cache.edits,
    )
    sector.isEstimated = true
  }
}
