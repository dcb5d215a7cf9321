import { narrowBorders } from './biome-weights.ts'
import { BlockSlots } from './block-slots.ts'
import { onTriangles } from './cell.ts'
import { Envelope } from './envelope.ts'
import type { GroundWindow } from './ground.ts'
import type { Land } from './land.ts'
import { rangeOf } from './math.ts'
import { fillHeights, heightsOn, type OverlaySource } from './overlay.ts'
import { VolumeCache } from './volume/volume-cache.ts'

export const BLOCK_SHIFT = 4
export const BLOCK_CELLS = 1 << BLOCK_SHIFT
/** A block's vertices, and a border of one for slopes. */
export const BLOCK_ROW = BLOCK_CELLS + 3
export const BLOCK_SIZE = BLOCK_ROW * BLOCK_ROW
/** A block's lowest and highest ground, its rise a cell along X and Z, and the same two heights less that rise. */
export const SLAB_SIZE = 6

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

/** Level-0 ground, with the bits that a chunk's mesh has. */
export class GroundCache {
  readonly cellSize: number
  readonly envelope: Envelope
  readonly volumes: VolumeCache
  /** `BLOCK_SIZE` and `SLAB_SIZE` for each slot. Building a block may replace them. */
  heights = new Float32Array(0)
  slabs = new Float64Array(0)
  #windows: GroundWindow[] = []
  readonly #slots = new BlockSlots()
  #lastX = Infinity
  #lastZ = Infinity
  readonly #sectors = new Map<number, Sector>()
  #lastSector: Sector | undefined
  readonly #cell = new Float32Array(4)

  constructor(
    readonly land: Land,
    readonly edits?: OverlaySource,
  ) {
    this.cellSize = land.recipe.cellSize
    this.volumes = new VolumeCache(land, edits)
    this.envelope = new Envelope(land, BLOCK_CELLS * this.cellSize)
  }

  /** The slot of a block, which it builds if need be. It is valid until the next call. */
  #slotOf(x: number, z: number): number {
    const slot = this.#slots.find(x, z)
    return slot < 0 ? this.#build(x, z) : slot
  }

  window(x: number, z: number): GroundWindow {
    const slot = this.#slotOf(x, z)
    return this.#windows[slot]
  }

  /** The slot of a block, with its slab. The block's exact bounds replace the estimate at `at`. */
  openBlock(x: number, z: number, bounds: Float32Array, at: number): number {
    const slot = this.#slotOf(x, z)
    const { slabs } = this
    if (Number.isNaN(slabs[SLAB_SIZE * slot]))
      slabs.set(slabOf(this.heights.subarray(slot * BLOCK_SIZE)), SLAB_SIZE * slot)
    bounds[at] = slabs[SLAB_SIZE * slot]
    bounds[at + 1] = slabs[SLAB_SIZE * slot + 1]
    return slot
  }

  #build(x: number, z: number): number {
    const slot = this.#slots.vacate(x, z)
    const { capacity } = this.#slots
    if (this.#windows.length < capacity) {
      this.heights = new Float32Array(capacity * BLOCK_SIZE)
      this.slabs = new Float64Array(capacity * SLAB_SIZE)
      this.#windows = new Array(capacity)
    }
    const grid = {
      x: x * BLOCK_CELLS - 1,
      z: z * BLOCK_CELLS - 1,
      width: BLOCK_ROW,
      depth: BLOCK_ROW,
      spacing: this.cellSize,
    }
    const overlay = this.edits?.overlay(grid) ?? null
    this.#windows[slot] = this.land.sample(grid, ({ height, biomes }) => ({
      grid,
      overlay,
      height: fillHeights(this.heights.subarray(slot * BLOCK_SIZE, (slot + 1) * BLOCK_SIZE), height, overlay),
      biomes: narrowBorders(biomes, BLOCK_SIZE).map(
        (weights) => weights && new Float32Array(weights.subarray(0, BLOCK_SIZE)),
      ),
    }))
    this.slabs[SLAB_SIZE * slot] = Number.NaN
    this.#slots.assign(slot, x, z)
    this.#lastX = x
    this.#lastZ = z
    return slot
  }

  #loneCell(x: number, z: number): Float32Array {
    return heightsOn(this.#cell, this.land, this.edits, { x, z, width: 2, depth: 2, spacing: this.cellSize })
  }

  /** Drops what it knows of some vertices, with both ends included. */
  forget(minX: number, minZ: number, maxX: number, maxZ: number): void {
    for (let z = (minZ - 2) >> BLOCK_SHIFT; z <= (maxZ + 1) >> BLOCK_SHIFT; z++) {
      for (let x = (minX - 2) >> BLOCK_SHIFT; x <= (maxX + 1) >> BLOCK_SHIFT; x++) {
        this.#slots.forget(x, z)
        this.sector(x >> SECTOR_SHIFT, z >> SECTOR_SHIFT).bounds.set(UNKNOWN, boundsIndex(x, z))
      }
    }
  }

  /** A first visit may be a lone one, which needs just its cell. One beside the last new block is on a path. */
  #isWorthBuilding(x: number, z: number): boolean {
    return this.#slots.revisits(x, z) || Math.abs(x - this.#lastX) + Math.abs(z - this.#lastZ) <= 2
  }

  /** Of the height grid, whether or not a volume cuts it out or stands over it. */
  heightAt(x: number, z: number): number {
    const cellsX = x / this.cellSize
    const cellsZ = z / this.cellSize
    const cellX = Math.floor(cellsX) | 0
    const cellZ = Math.floor(cellsZ) | 0
    const blockX = cellX >> BLOCK_SHIFT
    const blockZ = cellZ >> BLOCK_SHIFT
    let slot = this.#slots.find(blockX, blockZ)
    if (slot < 0) {
      if (!this.#isWorthBuilding(blockX, blockZ))
        return onTriangles(this.#loneCell(cellX, cellZ), 0, 2, cellsX - cellX, cellsZ - cellZ)
      slot = this.#build(blockX, blockZ)
    }
    const at = slot * BLOCK_SIZE + ((cellZ & (BLOCK_CELLS - 1)) + 1) * BLOCK_ROW + (cellX & (BLOCK_CELLS - 1)) + 1
    return onTriangles(this.heights, at, BLOCK_ROW, cellsX - cellX, cellsZ - cellZ)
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
      this.edits,
    )
    sector.isEstimated = true
  }
}
