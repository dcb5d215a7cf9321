import { sharesOf } from './biome-weights.ts'
import { BlockSlots } from './block-slots.ts'
import { onTriangles } from './cell.ts'
import type { GroundWindow } from './ground.ts'
import type { Land } from './land.ts'
import { fillHeights, heightsOn, type OverlaySource } from './overlay.ts'
import type { RayBounds } from './ray-bounds.ts'
import { VolumeCache } from './volume/volume-cache.ts'

export const BLOCK_SHIFT = 4
export const BLOCK_CELLS = 1 << BLOCK_SHIFT
/** A block's vertices, and a border of one for slopes. */
export const BLOCK_ROW = BLOCK_CELLS + 3
export const BLOCK_SIZE = BLOCK_ROW * BLOCK_ROW
/** A block's lowest and highest ground, its rise a cell along X and Z, and the same two heights less that rise. */
export const SLAB_SIZE = 6

/** Level-0 ground, with the bits that a chunk's mesh has. */
export class GroundCache {
  readonly cellSize: number
  /** The first ray makes it, so a game with no rays has none of its code. */
  rayBounds: RayBounds | undefined
  readonly volumes: VolumeCache
  /** `BLOCK_SIZE` and `SLAB_SIZE` for each slot. Building a block may replace them. */
  heights = new Float32Array(0)
  slabs = new Float64Array(0)
  #windows: GroundWindow[] = []
  readonly #slots = new BlockSlots()
  #lastX = Infinity
  #lastZ = Infinity
  readonly #cell = new Float32Array(4)

  constructor(
    readonly land: Land,
    readonly edits?: OverlaySource,
  ) {
    this.cellSize = land.recipe.cellSize
    this.volumes = new VolumeCache(land, edits)
  }

  /** The slot of a block, which it builds if need be. It is valid until the next call. */
  slotOf(x: number, z: number): number {
    const slot = this.#slots.find(x, z)
    return slot < 0 ? this.#build(x, z) : slot
  }

  window(x: number, z: number): GroundWindow {
    const slot = this.slotOf(x, z)
    return this.#windows[slot]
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
      biomes: sharesOf(biomes, BLOCK_SIZE).map(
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
        this.rayBounds?.forget(x, z)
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
}
