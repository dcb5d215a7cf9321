import type { ShapeOf } from '../../config/shape.ts'
import { type Grid, latticeFor, latticeSpacing, padded, sizeOf, upsampled } from '../grid.ts'
import { clamp, ease, wave } from '../math.ts'
import { hash, unit } from '../random.ts'
import { borrow } from '../scratch.ts'
import { borrowField, type Fill, lostSlope, type ShapeContext, type Spectrum, shows } from './field.ts'

// Gullies are stripes that run downhill. Each octave follows the slope left by those before it, so they branch, and
// it fades out on their crests and creases, which stay sharp. The idea is Clay John's and Felix Westin's; the stacked
// fading is Rune Skovbo Johansen's.

const GULLIES: Spectrum = { cutoff: 3, linear: 1.2, quadratic: 9 }
const LACUNARITY = 2.07
const GAIN = 0.47
/** Half a gully's depth over its wavelength, at strength 1. */
const DEPTH = 0.075
/** Stripes keep their phase within cells this many wavelengths wide. */
const CELL = 1.15
/** The slope from which gullies have their full depth. */
const FULL_SLOPE = 0.45
/** Of stripes of unit depth and wavelength, after fading. Measured. */
const MEAN_SQUARED_SLOPE = 14

/** What one octave hands to the next, for each sample. */
interface Flow {
  slopeX: Float64Array
  slopeZ: Float64Array
  /** How much of the next octave shows: 0 on a crest, in a crease or on level ground. */
  freedom: Float64Array
  /** What stands in for it elsewhere: 1 on a crest, −1 in a crease. */
  relief: Float64Array
}

/** The flow before any gully. It comes from a fixed lattice, so that gullies lie in the same place at every level. */
function startFlow(ground: Fill, grid: Grid, spacing: number, wavelength: number): Flow {
  const lattice = latticeFor(grid, spacing)
  const around = padded(lattice, 1)
  const field = borrowField(around)
  ground(field, around)

  const h = field.height
  const row = around.width
  const towardX = borrow(sizeOf(lattice))
  const towardZ = borrow(sizeOf(lattice))
  const bulge = borrow(sizeOf(lattice))
  for (let j = 0, to = 0; j < lattice.depth; j++) {
    for (let i = 0, at = (j + 1) * row + 1; i < lattice.width; i++, at++, to++) {
      towardX[to] = (h[at + 1] - h[at - 1]) / (2 * lattice.spacing)
      towardZ[to] = (h[at + row] - h[at - row]) / (2 * lattice.spacing)
      bulge[to] = (4 * h[at] - h[at + 1] - h[at - 1] - h[at + row] - h[at - row]) / lattice.spacing / lattice.spacing
    }
  }

  const slopeX = upsampled(grid, towardX, lattice)
  const slopeZ = upsampled(grid, towardZ, lattice)
  const relief = upsampled(grid, bulge, lattice)
  const freedom = borrow(sizeOf(grid))
  for (let i = 0; i < sizeOf(grid); i++) {
    freedom[i] = ease(Math.sqrt(slopeX[i] * slopeX[i] + slopeZ[i] * slopeZ[i]) / FULL_SLOPE)
    // Summits rise to a point; valley floors stay as they are.
    relief[i] = ease(relief[i] * wavelength * 0.6)
  }
  return { slopeX, slopeZ, freedom, relief }
}

function carve(height: Float64Array, flow: Flow, grid: Grid, wavelength: number, depth: number, seed: number): void {
  const { slopeX, slopeZ, freedom, relief } = flow
  const { width } = grid
  const cellsPerSample = grid.spacing / (wavelength * CELL)
  const steer = (2 * Math.PI * depth) / wavelength

  for (let j = 0; j < grid.depth; j++) {
    const z = (grid.z + j) * cellsPerSample + 0.37
    const cellZ = Math.floor(z)
    const v = z - cellZ
    const south = ease(v)
    const northSeed = hash(seed, cellZ)
    const southSeed = hash(seed, cellZ + 1)
    let cellX = Number.NaN
    let northWest = 0
    let northEast = 0
    let southWest = 0
    let southEast = 0

    for (let i = 0, at = j * width; i < width; i++, at++) {
      const x = (grid.x + i) * cellsPerSample + 0.61
      if (Math.floor(x) !== cellX) {
        cellX = Math.floor(x)
        northWest = unit(hash(northSeed, cellX))
        northEast = unit(hash(northSeed, cellX + 1))
        southWest = unit(hash(southSeed, cellX))
        southEast = unit(hash(southSeed, cellX + 1))
      }
      const u = x - cellX
      const east = u * u * (3 - 2 * u)
      const inverseSlope = 1 / Math.sqrt(slopeX[at] * slopeX[at] + slopeZ[at] * slopeZ[at] + 1e-12)
      const acrossX = -slopeZ[at] * inverseSlope
      const acrossZ = slopeX[at] * inverseSlope

      // Four stripe patterns, one from each corner of the cell, blended as points on the unit circle.
      const phase = CELL * (u * acrossX + v * acrossZ)
      const a = phase + northWest
      const b = phase + northEast - CELL * acrossX
      const c = phase + southWest - CELL * acrossZ
      const d = phase + southEast - CELL * (acrossX + acrossZ)
      const wd = east * south
      const wb = east - wd
      const wc = south - wd
      const wa = 1 - east - wc
      let cos = wa * wave(a) + wb * wave(b) + wc * wave(c) + wd * wave(d)
      let sin = wa * wave(a - 0.25) + wb * wave(b - 0.25) + wc * wave(c - 0.25) + wd * wave(d - 0.25)
      const restore = 1 / Math.sqrt(cos * cos + sin * sin + 0.15)
      cos *= restore
      sin *= restore

      const free = freedom[at]
      const carved = relief[at] + (cos * 0.6 - relief[at]) * free
      height[at] += depth * carved
      relief[at] = carved + (cos - cos * 0.6) * free

      const wall = clamp(sin * 4, -1, 1) * steer * free
      slopeX[at] -= wall * acrossX
      slopeZ[at] -= wall * acrossZ
      const level = 1 - Math.min(1, Math.abs(sin) * 1.5)
      freedom[at] = free * (1.5 - 0.5 * free) * (1 - level * level)
    }
  }
}

export function erode(shape: ShapeOf<'erode'>, ground: Fill, context: ShapeContext): Fill {
  const flowSpacing = latticeSpacing(context.cellSize, shape.wavelength / GULLIES.cutoff)
  const seed = hash(context.seed, shape.seed)

  return (out, grid) => {
    ground(out, grid)
    const count = sizeOf(grid)
    const flow = startFlow(ground, grid, flowSpacing, shape.wavelength)
    const steepness = borrow(count)
    for (let i = 0; i < count; i++) steepness[i] = flow.freedom[i]

    let omittedDepth = 0
    let lost = 0
    let { wavelength } = shape
    let depth = DEPTH * shape.strength * wavelength
    for (let octave = 0; octave < shape.octaves; octave++, wavelength /= LACUNARITY, depth *= GAIN) {
      const slope = depth / wavelength
      lost += MEAN_SQUARED_SLOPE * slope * slope * lostSlope(GULLIES, wavelength, context.cellSize, grid.spacing)
      if (shows(GULLIES, wavelength, grid.spacing)) carve(out.height, flow, grid, wavelength, depth, hash(seed, octave))
      else omittedDepth += depth
    }
    for (let i = 0; i < count; i++) {
      out.height[i] += omittedDepth * flow.relief[i] * (1 - flow.freedom[i])
      out.variance[i] += lost * steepness[i] * steepness[i]
    }
  }
}
