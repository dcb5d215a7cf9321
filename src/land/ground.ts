import { MAX_BIOMES } from '../config/limits.ts'
import { onTriangles } from './cell.ts'
import type { Grid } from './grid.ts'
import { raggedBorders, SOIL } from './layer-rules.ts'
import { DEGREES, ease } from './math.ts'
import { type Overlay, PAINT_CHANNELS } from './overlay.ts'
import { curvatureScale } from './tile.ts'

/** Level-0 samples with a border of one, as the land gives them or as a cache keeps them. */
export interface GroundWindow {
  grid: Grid
  height: ArrayLike<number>
  biomes: readonly (ArrayLike<number> | null)[]
  overlay: Overlay | null
}

const slopeOf = (x: number, z: number): number => DEGREES * Math.atan(Math.sqrt(x * x + z * z))

function isOnBorder(weights: Float64Array, count: number): boolean {
  for (let biome = 0; biome < count; biome++) if (weights[biome] > 0) return weights[biome] < 0.999
  return false
}

/** The bare ground at one place, as `ground.glsl` reads it at level 0. */
export class Ground {
  x = 0
  z = 0
  altitude = 0
  slopeX = 0
  slopeZ = 0
  slope = 0
  curvature = 0
  /** The weight of each biome. */
  readonly biomes = new Float64Array(MAX_BIOMES)
  /** The share of each channel of paint, and of all together. */
  readonly paint = new Float64Array(PAINT_CHANNELS)
  painted = 0
  /** How far it is the bare rock of a volume, under the ground or on top of it. */
  bareness = 0
  isCleared = false

  read({ grid, height: h, biomes, overlay }: GroundWindow, x: number, z: number): this {
    const { width: row, spacing } = grid
    const cellX = Math.floor(x / spacing)
    const cellZ = Math.floor(z / spacing)
    const u = x / spacing - cellX
    const v = z / spacing - cellZ
    const first = (cellZ - grid.z) * row + cellX - grid.x
    this.x = x
    this.z = z
    this.altitude = onTriangles(h, first, row, u, v)
    this.slopeX = this.slopeZ = this.curvature = this.painted = this.bareness = 0
    this.isCleared = overlay?.cleared?.[first + Math.round(u) + Math.round(v) * row] === 1
    this.paint.fill(0)
    this.biomes.fill(0)
    if (biomes.length === 0) this.biomes[0] = 1

    for (let corner = 0; corner < 4; corner++) {
      const at = first + (corner & 1) + (corner >> 1) * row
      const weight = (corner & 1 ? u : 1 - u) * (corner >> 1 ? v : 1 - v)
      this.slopeX += weight * (h[at + 1] - h[at - 1])
      this.slopeZ += weight * (h[at + row] - h[at - row])
      this.curvature += weight * (4 * h[at] - h[at + 1] - h[at - 1] - h[at + row] - h[at - row])
      for (let biome = 0; biome < biomes.length; biome++) this.biomes[biome] += weight * (biomes[biome]?.[at] ?? 0)
      for (let channel = 0; overlay?.paint && channel < PAINT_CHANNELS; channel++) {
        const share = (weight * overlay.paint[PAINT_CHANNELS * at + channel]) / 255
        this.paint[channel] += share
        this.painted += share
      }
    }
    if (isOnBorder(this.biomes, biomes.length)) raggedBorders(this, biomes.length)
    this.slopeX /= 2 * spacing
    this.slopeZ /= 2 * spacing
    this.curvature *= curvatureScale(spacing)
    this.slope = slopeOf(this.slopeX, this.slopeZ)
    return this
  }

  /** To a triangle of a volume that is open to the sky, over or under the place that was read. */
  moveTo(altitude: number, slopeX: number, slopeZ: number): void {
    this.bareness = ease((Math.abs(altitude - this.altitude) - SOIL) / SOIL)
    this.altitude = altitude
    this.slopeX = slopeX
    this.slopeZ = slopeZ
    this.slope = slopeOf(slopeX, slopeZ)
    this.curvature = 0
    this.painted *= 1 - this.bareness
    for (let channel = 0; channel < PAINT_CHANNELS; channel++) this.paint[channel] *= 1 - this.bareness
  }
}
