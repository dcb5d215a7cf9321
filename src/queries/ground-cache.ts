import type { TerrainRecord } from '../components/terrain-record.ts'
import { onTriangles } from '../land/cell.ts'
import { Envelope } from '../land/envelope.ts'
import { padded } from '../land/grid.ts'
import type { GroundWindow } from '../land/ground.ts'
import type { Land, Samples } from '../land/land.ts'
import { rangeOf } from '../land/math.ts'

export const BLOCK_SHIFT = 4
export const BLOCK_CELLS = 1 << BLOCK_SHIFT
/** A block's vertices, and a border of one for slopes. */
export const BLOCK_ROW = BLOCK_CELLS + 3

/** Blocks wrap around a square this many to a side, which bounds the cache at 6 MB of heights. */
const RING = 64

export const SECTOR_SHIFT = 5
export const SECTOR_BLOCKS = 1 << SECTOR_SHIFT
/** 8 kB each. */
const MAX_SECTORS = 512

export interface Block extends GroundWindow {
  height: Float32Array
  min: number
  max: number
}

/** The lowest and highest ground in each block of a square, as far as that is known. */
export interface Sector {
  x: number
  z: number
  bounds: Float32Array
  isEstimated: boolean
}

/** Level-0 ground, with the bits that a chunk's mesh has. */
export class GroundCache {
  readonly cellSize: number
  readonly envelope: Envelope
  readonly #blocks: (Block | undefined)[] = new Array(RING * RING).fill(undefined)
  readonly #heights: (Float32Array | undefined)[] = new Array(RING * RING).fill(undefined)
  /** For each slot: the x and z of its block, and of the last other block that was asked for there. */
  readonly #tags = new Int32Array(4 * RING * RING).fill(2 ** 31 - 1)
  readonly #sectors = new Map<number, Sector>()
  #lastSector: Sector | undefined
  readonly #cell = new Float32Array(4)
  readonly #keepCell = ({ height }: Samples): void => {
    for (let i = 0; i < 4; i++) this.#cell[i] = height[i]
  }

  constructor(readonly land: Land) {
    this.cellSize = land.recipe.cellSize
    this.envelope = new Envelope(land, BLOCK_CELLS * this.cellSize)
  }

  /** Valid until the next call. */
  block(x: number, z: number): Block {
    const slot = (z & (RING - 1)) * RING + (x & (RING - 1))
    if (this.#tags[4 * slot] !== x || this.#tags[4 * slot + 1] !== z) this.#build(slot, x, z)
    return this.#blocks[slot] as Block
  }

  /** A block's heights. Its exact bounds replace the estimate at `at`. */
  boundedBlock(x: number, z: number, bounds: Float32Array, at: number): Float32Array {
    const block = this.block(x, z)
    bounds[at] = block.min
    bounds[at + 1] = block.max
    return block.height
  }

  #build(slot: number, x: number, z: number): void {
    const side = BLOCK_CELLS + 1
    const grid = padded({ x: x * BLOCK_CELLS, z: z * BLOCK_CELLS, width: side, depth: side, spacing: this.cellSize }, 1)
    this.land.sample(grid, (samples) => {
      const height = this.#heights[slot] ?? new Float32Array(BLOCK_ROW * BLOCK_ROW)
      height.set(samples.height.subarray(0, height.length))
      const biomes = samples.biomes.map((weights) => weights && new Float32Array(weights.subarray(0, height.length)))
      this.#heights[slot] = height
      const [min, max] = rangeOf(height, height.length)
      this.#blocks[slot] = { grid, height, biomes, min, max }
    })
    this.#tags[4 * slot] = x
    this.#tags[4 * slot + 1] = z
  }

  heightAt(x: number, z: number): number {
    const cellX = Math.floor(x / this.cellSize)
    const cellZ = Math.floor(z / this.cellSize)
    const u = x / this.cellSize - cellX
    const v = z / this.cellSize - cellZ
    const blockX = cellX >> BLOCK_SHIFT
    const blockZ = cellZ >> BLOCK_SHIFT
    const slot = (blockZ & (RING - 1)) * RING + (blockX & (RING - 1))
    const tags = this.#tags
    if (tags[4 * slot] !== blockX || tags[4 * slot + 1] !== blockZ) {
      // A first visit may be a lone one, and evaluates just its cell.
      if (tags[4 * slot + 2] !== blockX || tags[4 * slot + 3] !== blockZ) {
        tags[4 * slot + 2] = blockX
        tags[4 * slot + 3] = blockZ
        this.land.sample({ x: cellX, z: cellZ, width: 2, depth: 2, spacing: this.cellSize }, this.#keepCell)
        return onTriangles(this.#cell, 0, 2, u, v)
      }
      this.#build(slot, blockX, blockZ)
    }
    const at = ((cellZ & (BLOCK_CELLS - 1)) + 1) * BLOCK_ROW + (cellX & (BLOCK_CELLS - 1)) + 1
    return onTriangles(this.#heights[slot] as Float32Array, at, BLOCK_ROW, u, v)
  }

  sector(x: number, z: number): Sector {
    if (this.#lastSector?.x === x && this.#lastSector.z === z) return this.#lastSector
    const key = (x << 15) ^ z
    let sector = this.#sectors.get(key)
    if (sector?.x !== x || sector.z !== z) {
      const bounds = new Float32Array(2 * SECTOR_BLOCKS * SECTOR_BLOCKS)
      for (let i = 0; i < bounds.length; i++) bounds[i] = i & 1 ? Infinity : -Infinity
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
    envelope.narrow(sector.bounds, {
      x: sector.x * SECTOR_BLOCKS,
      z: sector.z * SECTOR_BLOCKS,
      width: side,
      depth: side,
      spacing: envelope.spacing,
    })
    sector.isEstimated = true
  }
}

const caches = new WeakMap<Land, GroundCache>()

export function groundCacheOf({ land }: TerrainRecord): GroundCache {
  let cache = caches.get(land)
  if (!cache) {
    cache = new GroundCache(land)
    caches.set(land, cache)
  }
  return cache
}
