import { squareKey } from '../grid.ts'
import type { Land } from '../land.ts'
import type { OverlaySource } from '../overlay.ts'
import { CHUNK_CELLS } from '../tile.ts'
import { ARCH_HEIGHT } from './caves.ts'
import { buildVolume, cellIndex, gridOfVolume, mayHaveVolume, type Volume } from './volume.ts'

/** About 100 kB each, where there is a cave. */
const MAX_VOLUMES = 256

/** The volumes that queries have needed lately. */
export class VolumeCache {
  readonly #known = new Map<number, Volume | null>()
  #last: { x: number; z: number; volume: Volume | null } | undefined
  /** Metres that arches can stand above the unedited ground. */
  readonly headroom: number

  constructor(
    readonly land: Land,
    readonly edits?: OverlaySource,
  ) {
    this.headroom = ARCH_HEIGHT * land.recipe.cellSize * Math.max(0, ...land.caves.map(({ size }) => size))
  }

  /** False for a plain height field. */
  get hasAny(): boolean {
    return this.headroom > 0 || Boolean(this.edits?.carved)
  }

  /** Of the square of a level-0 chunk. */
  at(x: number, z: number): Volume | null {
    if (this.#last?.x === x && this.#last.z === z) return this.#last.volume
    const { land, edits } = this
    let volume = this.#known.get(squareKey(x, z))
    if (volume === undefined && mayHaveVolume(land, edits, x, z)) {
      const grid = gridOfVolume(x, z, land.recipe.cellSize)
      volume = buildVolume(land, grid, edits?.overlay(grid) ?? null)
      if (this.#known.size === MAX_VOLUMES) this.#known.delete(this.#known.keys().next().value as number)
      this.#known.set(squareKey(x, z), volume)
    }
    this.#last = { x, z, volume: volume ?? null }
    return this.#last.volume
  }

  /** The one that a cell belongs to. */
  over(x: number, z: number): Volume | null {
    return this.at(Math.floor(x / CHUNK_CELLS), Math.floor(z / CHUNK_CELLS))
  }

  isHole(x: number, z: number): boolean {
    return this.hasAny && Boolean(this.over(x, z)?.holes?.[cellIndex(x, z)])
  }

  forget(x: number, z: number): void {
    this.#known.delete(squareKey(x, z))
    this.#last = undefined
  }
}
