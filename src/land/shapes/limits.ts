import type { Shape, ShapeOf } from '../../config/shape.ts'
import { gulliesOf } from './erode.ts'
import type { ShapeContext } from './field.ts'
import { detailOf, rangeOfMap } from './heightmap.ts'
import { createOctaves, type Octave } from './octave.ts'
import { partContexts } from './shares.ts'
import { warpOctaves } from './warp.ts'

/** What can be said of a shape without evaluating it at level 0. A ray skips the ground that these rule out. */
export interface Limits {
  min: number
  max: number
  /** How far level 0 can lie outside the range of the four samples around it, at the spacing in question. */
  doubt: number
}

/** How finely a shape is sampled, and how the warps around it distort that. */
interface Sampling {
  context: ShapeContext
  spacing: number
  /** The most that lengths grow. */
  stretch: number
  /** Metres by which a position is in doubt. */
  slip: number
}

// Of simplex noise with unit wavelength and amplitude, with room to spare. A property test holds shapes to the result.
const MAX_SLOPE = 7.5
const MAX_SAG = 16
const MAX_CUBIC_ERROR = 50
const MAX_MAGNITUDE = 1.4

const UNKNOWN: Limits = { min: -Infinity, max: Infinity, doubt: Infinity }
const total = <T>(items: readonly T[], measure: (item: T) => number): number =>
  items.reduce((sum, item) => sum + measure(item), 0)

function octaveDoubt(
  { wavelength, amplitude, spacing: nodeSpacing }: Octave,
  { spacing, stretch, slip }: Sampling,
  isFolded: boolean,
): number {
  const step = (stretch * spacing) / wavelength
  const smooth =
    MAX_SAG * step ** 2 +
    MAX_CUBIC_ERROR * ((stretch * nodeSpacing) / wavelength) ** 3 +
    (MAX_SLOPE * slip) / wavelength
  return Math.abs(amplitude) * Math.min(2 * MAX_MAGNITUDE, isFolded ? 2 * (smooth + MAX_SLOPE * step) : smooth)
}

function noiseLimits(shape: ShapeOf<'fbm' | 'ridged' | 'billow'>, sampling: Sampling): Limits {
  const octaves = createOctaves(shape, sampling.context)
  const isFolded = shape.type !== 'fbm'
  const reach =
    total(octaves, ({ amplitude }) => Math.abs(amplitude)) * (isFolded ? 2 * MAX_MAGNITUDE - 1 : MAX_MAGNITUDE)
  return {
    min: shape.base - reach,
    max: shape.base + reach,
    doubt: total(octaves, (octave) => octaveDoubt(octave, sampling, isFolded)),
  }
}

function within(warp: ShapeOf<'warp'>, sampling: Sampling): Sampling {
  const [octaves] = warpOctaves(warp, sampling.context)
  const stretch = 1 + Math.SQRT2 * total(octaves, ({ amplitude, wavelength }) => (MAX_SLOPE * amplitude) / wavelength)
  const slip = Math.SQRT2 * total(octaves, (octave) => octaveDoubt(octave, sampling, false))
  return { ...sampling, stretch: sampling.stretch * stretch, slip: sampling.slip + slip }
}

/** `steepest` bounds the slope of the function that remaps `inner`. Its bends between samples add to the doubt. */
const remapped = (inner: Limits, min: number, max: number, steepest: number, bends: number): Limits => ({
  min,
  max,
  doubt: Math.min(max - min, steepest * inner.doubt + bends),
})

function limitsAt(shape: Shape, sampling: Sampling): Limits {
  if (typeof shape === 'number') return { min: shape, max: shape, doubt: 0 }
  if (typeof shape === 'function') return UNKNOWN
  switch (shape.type) {
    case 'fbm':
    case 'ridged':
    case 'billow':
      return noiseLimits(shape, sampling)
    case 'dunes':
      return { min: Math.min(0, shape.amplitude), max: Math.max(0, shape.amplitude), doubt: Math.abs(shape.amplitude) }
    case 'warp':
      return limitsAt(shape.shape, within(shape, sampling))
    case 'erode': {
      const { min, max, doubt } = limitsAt(shape.shape, sampling)
      const octaves = gulliesOf(shape, sampling.context)
      const reach = 2 * total(octaves, ({ depth }) => depth)
      // An octave whose lattice is no finer than the samples has the same nodes for them as for level 0.
      const unseen = total(octaves, ({ depth, spacing }) => 2 * depth * Math.min(1, (sampling.spacing / spacing) ** 2))
      return { min: min - reach, max: max + reach, doubt: doubt + unseen }
    }
    case 'terrace': {
      const inner = limitsAt(shape.shape, sampling)
      return remapped(inner, inner.min - shape.step, inner.max + shape.step, 1, shape.step)
    }
    case 'curve': {
      const outputs = shape.points.map(([, output]) => output)
      const chords = shape.points.slice(1).map(([x, y], i) => (y - outputs[i]) / (x - shape.points[i][0]))
      const [min, max] = [Math.min(...outputs), Math.max(...outputs)]
      // Samples on either side of a turning point say little of its height.
      const turns = chords.some((chord) => chord > 0) && chords.some((chord) => chord < 0)
      return remapped(
        limitsAt(shape.shape, sampling),
        min,
        max,
        2 * Math.max(...chords.map(Math.abs), 1e-9),
        turns ? max - min : 0,
      )
    }
    case 'sum': {
      const parts = partContexts(shape, sampling.context).map((context, i) =>
        limitsAt(shape.shapes[i], { ...sampling, context }),
      )
      return {
        min: total(parts, ({ min }) => min),
        max: total(parts, ({ max }) => max),
        doubt: total(parts, ({ doubt }) => doubt),
      }
    }
    case 'heightmap': {
      const [lowest, highest] = rangeOfMap(shape)
      const noise = limitsAt(detailOf(shape), sampling)
      const { min, max } = hull([
        { min: lowest + noise.min, max: highest + noise.max, doubt: 0 },
        limitsAt(shape.outside ?? lowest, sampling),
      ])
      return { min, max, doubt: max - min }
    }
    case 'mask': {
      const { min, max } = hull([shape.inside, shape.outside].map((part) => limitsAt(part, sampling)))
      return { min, max, doubt: max - min }
    }
  }
}

/** Limits for any blend of the parts. */
export const hull = (parts: readonly Limits[]): Pick<Limits, 'min' | 'max'> => ({
  min: Math.min(...parts.map(({ min }) => min)),
  max: Math.max(...parts.map(({ max }) => max)),
})

export const limitsOf = (shape: Shape, context: ShapeContext, spacing: number): Limits =>
  limitsAt(shape, { context, spacing, stretch: 1, slip: 0 })
