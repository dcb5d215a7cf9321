import type { Grid } from '../grid.ts'
import { ease, positivePart, wave } from '../math.ts'
import { hash } from '../random.ts'

// Gullies are stripes that run downhill. Each octave follows the slope left by those before it, so they branch, and
// it fades out on their crests and creases, which stay sharp. The idea is Clay John's and Felix Westin's; the stacked
// fading is Rune Skovbo Johansen's.

/** What one octave hands to the next, for each sample. */
export interface Flow {
  /** Metres added so far. */
  carved: Float64Array
  slopeX: Float64Array
  slopeZ: Float64Array
  /** How much of the next octave shows: 0 on a crest, in a crease or on level ground. */
  freedom: Float64Array
  /** What stands in for it elsewhere: 1 on a crest, −1 in a crease. */
  relief: Float64Array
}

export interface Gullies {
  wavelength: number
  /** Half of it, in metres. */
  depth: number
  /** Of the lattice that they are carved on. */
  spacing: number
  seed: number
}

/** Stripes keep their phase within cells this many wavelengths wide. */
const CELL = 1.15
/** How much of the depth is the stripes' own. The rest comes from finer octaves, on crests and in creases. */
const STRIPE_SHARE = 0.75
/** How far a gully's walls turn the next octave. At 1 its branches would run nearly across the slope. */
const STEERING = 0.55

/** Gullies fainter than this die out, and then cost nothing. */
const FAINT = 0.025
/** Phases are whole steps of a turn. A quarter turn more at the table's end makes sines of its cosines. */
const TURN = 2048
const QUARTER = TURN / 4
const WAVE = Float32Array.from({ length: TURN + QUARTER }, (_, i) => wave((i - QUARTER) / TURN))

export function carve(flow: Flow, grid: Grid, { wavelength, depth, seed }: Gullies): void {
  const { carved, slopeX, slopeZ, freedom, relief } = flow
  const { width } = grid
  const sines = WAVE
  const cellsPerSample = grid.spacing / (wavelength * CELL)
  const steer = (2 * Math.PI * STEERING * depth) / wavelength

  for (let j = 0; j < grid.depth; j++) {
    const z = (grid.z + j) * cellsPerSample + 0.37
    const cellZ = Math.floor(z)
    const v = z - cellZ
    const south = ease(v)
    const northSeed = hash(seed, cellZ)
    const southSeed = hash(seed, cellZ + 1)
    // The random phases of the cell's corners.
    let cellX = Math.floor(grid.x * cellsPerSample + 0.61) - 1
    let northWest = 0
    let southWest = 0
    let northEast = hash(northSeed, cellX + 1) & (TURN - 1)
    let southEast = hash(southSeed, cellX + 1) & (TURN - 1)

    for (let i = 0, at = j * width; i < width; i++, at++) {
      const x = (grid.x + i) * cellsPerSample + 0.61
      if (x >= cellX + 1) {
        cellX++
        northWest = northEast
        southWest = southEast
        northEast = hash(northSeed, cellX + 1) & (TURN - 1)
        southEast = hash(southSeed, cellX + 1) & (TURN - 1)
      }
      const free = freedom[at]
      if (free <= 0) {
        carved[at] += depth * relief[at]
        continue
      }
      const u = x - cellX
      const east = u * u * (3 - 2 * u)
      const inverseSlope = 1 / Math.sqrt(slopeX[at] * slopeX[at] + slopeZ[at] * slopeZ[at] + 1e-12)
      const acrossX = -slopeZ[at] * inverseSlope
      const acrossZ = slopeX[at] * inverseSlope

      // Four stripe patterns, one from each corner of the cell, blended as points on the unit circle.
      const phase = (CELL * TURN * (u * acrossX + v * acrossZ)) | 0
      const stepX = (CELL * TURN * acrossX) | 0
      const stepZ = (CELL * TURN * acrossZ) | 0
      const a = (phase + northWest) & (TURN - 1)
      const b = (phase + northEast - stepX) & (TURN - 1)
      const c = (phase + southWest - stepZ) & (TURN - 1)
      const d = (phase + southEast - stepX - stepZ) & (TURN - 1)
      const wd = east * south
      const wb = east - wd
      const wc = south - wd
      const wa = 1 - east - wc
      const x0 = wa * sines[a + QUARTER] + wb * sines[b + QUARTER] + wc * sines[c + QUARTER] + wd * sines[d + QUARTER]
      const y0 = wa * sines[a] + wb * sines[b] + wc * sines[c] + wd * sines[d]
      // Patterns out of phase cancel; this brings most of the depth back.
      const restore = 1.65 - 0.7 * (x0 * x0 + y0 * y0)
      const cos = x0 * restore
      const sin = y0 * restore

      const inherited = relief[at] * (1 - free)
      carved[at] += depth * (inherited + STRIPE_SHARE * cos * free)
      relief[at] = inherited + cos * free

      const flank = positivePart(1 - 2.2 * sin * sin)
      const level = flank * flank * flank
      const wall = sin * (1 + flank) * steer * free
      slopeX[at] -= wall * acrossX
      slopeZ[at] -= wall * acrossZ
      freedom[at] = positivePart(free * (1.5 + FAINT - 0.5 * free) * (1 - 0.9 * level) - FAINT)
    }
  }
}
