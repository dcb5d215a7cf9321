import type { ShapeOf } from '../../config/shape.ts'
import { sizeOf } from '../grid.ts'
import { direction, ease } from '../math.ts'
import { hash } from '../random.ts'
import { borrowPositions, type Fill, lostSlope, type ShapeContext, type Spectrum, shows } from './field.ts'
import { createOctaves, sumOctaves } from './octave.ts'

/** The share of a dune's length that lies upwind of its crest. */
const WINDWARD = 0.7
const CREASED: Spectrum = { cutoff: 3, linear: 2.4, quadratic: 22 }
const MEAN_PROFILE = 0.425
const MEAN_SWELL = 0.61
const MEAN_SQUARED_SLOPE = 1.1 / (WINDWARD * (1 - WINDWARD))

/** Meandering crests across the wind, with a long windward slope and a short slip face. */
export function dunes({ wavelength, amplitude, angle, seed }: ShapeOf<'dunes'>, context: ShapeContext): Fill {
  const [north, east] = direction(angle / 360)
  const series = { octaves: 2, gain: 0.3, lacunarity: 2.7 }
  const meander = createOctaves({ ...series, wavelength: 5 * wavelength, amplitude: 0.6, seed: hash(seed, 3) }, context)
  const swell = createOctaves({ ...series, wavelength: 3 * wavelength, amplitude: 0.6, seed: hash(seed, 4) }, context)

  return ({ height, variance }, grid) => {
    const count = sizeOf(grid)
    const isShown = shows(CREASED, wavelength, grid.spacing)
    const lost = MEAN_SQUARED_SLOPE * lostSlope(CREASED, wavelength, context.cellSize, grid.spacing)
    const steepness = lost / (wavelength * wavelength)
    if (!isShown) {
      const crest = MEAN_SWELL * amplitude
      height.fill(MEAN_PROFILE * crest, 0, count)
      variance.fill(steepness * crest * crest, 0, count)
      return
    }
    const [xs, zs] = borrowPositions(context.locate, grid)
    const shifts = sumOctaves(grid, meander, context)
    const swells = sumOctaves(grid, swell, context)
    for (let i = 0; i < count; i++) {
      const phase = (xs[i] * east - zs[i] * north) / wavelength + shifts[i]
      const along = phase - Math.floor(phase)
      const rise = Math.min(along / WINDWARD, (1 - along) / (1 - WINDWARD))
      const crest = amplitude * ease(0.6 + swells[i])
      // Level in the trough, and still climbing at the crest, which makes it an edge.
      height[i] = crest * rise * rise * (2.1 - 1.1 * rise)
      variance[i] = steepness * crest * crest
    }
  }
}
