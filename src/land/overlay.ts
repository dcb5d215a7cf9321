import type { Grid } from './grid.ts'
import type { Land } from './land.ts'
import type { Brick } from './volume/brick.ts'

/** Layers that can be painted on one terrain. Each has a channel. */
export const PAINT_CHANNELS = 8

/** Edits, at the samples of a grid. What no edit has touched there is absent. */
export interface Overlay {
  /** Metres added to the land. */
  lift?: Float32Array
  /** `PAINT_CHANNELS` shares for each sample, of 255. What they leave over goes to the layer rules. */
  paint?: Uint8Array
  /** 1 where no scatter grows. */
  cleared?: Uint8Array
  /** Those that reach the grid. */
  bricks?: readonly Brick[]
  /** The layer in each channel. */
  paintNames: readonly string[]
}

export interface OverlaySource {
  /** `null` where no edit is near. */
  overlay(grid: Grid): Overlay | null
  /** No lift lies outside these. */
  minLift: number
  maxLift: number
  /** No dig or fill lies outside these heights. `null` until there has been one. */
  carved: { min: number; max: number } | null
  /** Whether any is in the square of a level-0 chunk, or in one beside it. */
  isCarvedNear(x: number, z: number): boolean
}

/** Writes the heights of the ground as it is drawn and queried: float32 land, plus float32 lift. */
export function fillHeights(
  out: Float32Array,
  land: Float32Array | Float64Array,
  overlay: Overlay | null,
): Float32Array {
  const lift = overlay?.lift
  out.set(land.subarray(0, out.length))
  if (lift) for (let i = 0; i < out.length; i++) out[i] += lift[i]
  return out
}

export const heightsOn = (out: Float32Array, land: Land, edits: OverlaySource | undefined, grid: Grid): Float32Array =>
  land.sample(grid, ({ height }) => fillHeights(out, height, edits?.overlay(grid) ?? null))
