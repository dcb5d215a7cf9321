import { addUpsampled, type Grid, latticeFor, latticeSpacing, sizeOf } from '../grid.ts'
import { direction } from '../math.ts'
import { createRandom, hash } from '../random.ts'
import { borrow, mark, release } from '../scratch.ts'
import { borrowPositions, type ShapeContext } from './field.ts'

/** One band of simplex noise. It is defined as the cubic through the nodes of its lattice, which saves most calls. */
export interface Octave {
  wavelength: number
  amplitude: number
  /** Between lattice nodes, in metres. */
  spacing: number
  /** From metres to noise units. Each octave has its own rotation, so the sum never repeats although the noise does. */
  cos: number
  sin: number
  shiftX: number
  shiftZ: number
}

export interface OctaveSeries {
  octaves: number
  wavelength: number
  amplitude: number
  gain: number
  lacunarity: number
  seed: number
}

/** simplex-noise repeats after about this many units. */
const NOISE_PERIOD = 209

/** The cubic's error falls about eightfold as its nodes double, so weaker octaves need fewer. */
const nodesPerWavelength = (strength: number): number => (strength > 0.3 ? 16 : strength > 0.04 ? 8 : 4)

export function createOctaves(series: OctaveSeries, context: ShapeContext): Octave[] {
  const random = createRandom(hash(context.seed, series.seed))
  const octaves: Octave[] = []
  for (let i = 0, wavelength = series.wavelength, strength = 1; i < series.octaves; i++) {
    const [cos, sin] = direction(random())
    octaves.push({
      wavelength,
      amplitude: series.amplitude * strength,
      spacing: latticeSpacing(context.cellSize, wavelength / nodesPerWavelength(strength)),
      cos: cos / wavelength,
      sin: sin / wavelength,
      shiftX: random() * NOISE_PERIOD,
      shiftZ: random() * NOISE_PERIOD,
    })
    wavelength /= series.lacunarity
    strength *= series.gain
  }
  return octaves
}

export function addOctave(out: Float64Array, grid: Grid, octave: Octave, { noise, locate }: ShapeContext): void {
  const marked = mark()
  const { amplitude, cos, sin, shiftX, shiftZ } = octave
  const lattice = latticeFor(grid, octave.spacing)
  const count = sizeOf(lattice)
  const nodes = borrow(count)
  const [xs, zs] = borrowPositions(locate, lattice)
  for (let i = 0; i < count; i++) {
    nodes[i] = amplitude * noise(xs[i] * cos - zs[i] * sin + shiftX, xs[i] * sin + zs[i] * cos + shiftZ)
  }
  addUpsampled(out, grid, nodes, lattice)
  release(marked)
}

/** The sum of all `octaves`, whatever the spacing, in a borrowed array. For fields that steer others. */
export function sumOctaves(grid: Grid, octaves: readonly Octave[], context: ShapeContext): Float64Array {
  const sum = borrow(sizeOf(grid)).fill(0, 0, sizeOf(grid))
  for (const octave of octaves) addOctave(sum, grid, octave, context)
  return sum
}
