import { createNoise2D } from 'simplex-noise'
import { type Grid, latticeFor, sizeOf, upsample } from '../grid.ts'
import { LastWindow } from '../last-window.ts'
import { direction } from '../math.ts'
import { NoisePatch, PATCH_STEPS } from '../noise-patch.ts'
import { createRandom, hash } from '../random.ts'
import { borrow, mark, release } from '../scratch.ts'
import type { ShapeContext } from './field.ts'

/** One band of simplex noise. It is defined as the cubic through the nodes of its lattice, which saves most calls. */
export interface Octave {
  wavelength: number
  amplitude: number
  /** Between lattice nodes, in metres. */
  spacing: number
  /** Adds its noise at the given places, with no lattice. */
  addAt(out: Float64Array, xs: Float64Array, zs: Float64Array, count: number): void
  /** From metres to noise units. Each octave has its own rotation, so the sum never repeats although the noise does. */
  cos: number
  sin: number
  shiftX: number
  shiftZ: number
  /** The sum up to this octave, on the window of its lattice that was last needed. */
  last: LastWindow
}

interface OctaveSeries {
  octaves: number
  wavelength: number
  amplitude: number
  gain: number
  lacunarity: number
  seed: number
}

/** A seed turns and shifts one noise. With a single function to call, engines inline it. */
export const noise = createNoise2D(createRandom(0))
/** simplex-noise repeats after about this many units. */
const NOISE_PERIOD = 209
/** Under this share of a shape's relief, noise is mere detail. */
export const MINOR_SHARE = 0.1
let sharedPatch: NoisePatch | undefined

/** The cubic's error falls about eightfold as its nodes double, so weaker octaves need fewer. */
const nodesPerWavelength = (strength: number): number => 4.4 + 12 * Math.sqrt(strength)

export function createOctaves(series: OctaveSeries, context: ShapeContext): Octave[] {
  const random = createRandom(hash(context.seed, series.seed))
  const octaves: Octave[] = []
  for (let i = 0, wavelength = series.wavelength, strength = 1; i < series.octaves; i++) {
    const [cos, sin] = direction(random())
    const isWeak = (i >= 2 && strength <= 0.25) || strength * context.share < MINOR_SHARE
    octaves.push({
      wavelength,
      amplitude: series.amplitude * strength,
      spacing: wavelength / nodesPerWavelength(strength * context.share),
      addAt: isWeak ? addPatch : addNoise,
      cos: cos / wavelength,
      sin: sin / wavelength,
      shiftX: random() * NOISE_PERIOD,
      shiftZ: random() * NOISE_PERIOD,
      last: new LastWindow(),
    })
    wavelength /= series.lacunarity
    strength *= series.gain
  }
  return octaves
}

function addNoise(this: Octave, out: Float64Array, xs: Float64Array, zs: Float64Array, count: number): void {
  const { amplitude, cos, sin, shiftX, shiftZ } = this
  for (let i = 0; i < count; i++) {
    out[i] += amplitude * noise(xs[i] * cos - zs[i] * sin + shiftX, xs[i] * sin + zs[i] * cos + shiftZ)
  }
}

export function noisePatch(): NoisePatch {
  sharedPatch ??= new NoisePatch(noise)
  return sharedPatch
}

function addPatch(this: Octave, out: Float64Array, xs: Float64Array, zs: Float64Array, count: number): void {
  const patch = noisePatch()
  const { amplitude } = this
  const cos = this.cos * PATCH_STEPS
  const sin = this.sin * PATCH_STEPS
  const shiftX = this.shiftX * PATCH_STEPS
  const shiftZ = this.shiftZ * PATCH_STEPS
  for (let i = 0; i < count; i++) {
    out[i] += amplitude * patch.at((xs[i] * cos - zs[i] * sin + shiftX) | 0, (xs[i] * sin + zs[i] * cos + shiftZ) | 0)
  }
}

/**
 * Writes `base` plus the first `count` octaves to `out`. The coarser ones are summed on the lattice of the finest, and
 * so on down, so that the whole sum is upsampled to the grid once.
 */
export function fillOctaves(
  out: Float64Array,
  grid: Grid,
  octaves: readonly Octave[],
  count: number,
  base: number,
  context: ShapeContext,
): void {
  if (count === 0) {
    out.fill(base, 0, sizeOf(grid))
    return
  }
  const marked = mark()
  const { spacing, last } = octaves[count - 1]
  const lattice = latticeFor(grid, spacing)
  if (lattice === grid) fillNodes(out, grid, octaves, count, base, context)
  else {
    const nodes =
      last.find(lattice) ??
      last.keep(lattice, fillNodes(borrow(sizeOf(lattice)), lattice, octaves, count, base, context))
    upsample(out, grid, nodes, lattice)
  }
  release(marked)
}

function fillNodes(
  nodes: Float64Array,
  lattice: Grid,
  octaves: readonly Octave[],
  count: number,
  base: number,
  context: ShapeContext,
): Float64Array {
  let first = count - 1
  while (first > 0 && latticeFor(lattice, octaves[first - 1].spacing) === lattice) first--
  fillOctaves(nodes, lattice, octaves, first, base, context)
  const xs = borrow(sizeOf(lattice))
  const zs = borrow(sizeOf(lattice))
  context.locate(xs, zs, lattice)
  for (let i = first; i < count; i++) octaves[i].addAt(nodes, xs, zs, sizeOf(lattice))
  return nodes
}

/** The sum of all `octaves`, whatever the spacing, in a borrowed array. For fields that steer others. */
export function sumOctaves(grid: Grid, octaves: readonly Octave[], context: ShapeContext, base = 0): Float64Array {
  const sum = borrow(sizeOf(grid))
  fillOctaves(sum, grid, octaves, octaves.length, base, context)
  return sum
}
