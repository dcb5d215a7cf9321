import type { ShapeOf } from '../../config/shape.ts'
import { sizeOf } from '../grid.ts'
import { borrow } from '../scratch.ts'
import { type Fill, lostSlope, type ShapeContext, SMOOTH, type Spectrum, shows } from './field.ts'
import { createOctaves, fillOctaves, MINOR_SHARE, type Octave } from './octave.ts'

// Measured on simplex noise of unit wavelength and amplitude.
const MEAN_SQUARED_SLOPE = 8.88
const MEAN_MAGNITUDE = 0.377
/** Of an octave with under 4.6 samples a wavelength, shading sees half or less. Slight detail is not worth that. */
const FAINT: Spectrum = { ...SMOOTH, cutoff: 4.6 }
const FOLDED: Spectrum = { cutoff: 3, linear: 5, quadratic: 18 }
/** The noise that one spacing of a unit wavelength crosses, times the spacings that a crease is rounded over. */
const ROUNDING = 3.5 * 2.5

function hiddenSlope(octaves: readonly Octave[], spectrum: Spectrum, cellSize: number, spacing: number): number {
  let lost = 0
  for (const { wavelength, amplitude } of octaves) {
    const slope = amplitude / wavelength
    lost += MEAN_SQUARED_SLOPE * slope * slope * lostSlope(spectrum, wavelength, cellSize, spacing)
  }
  return lost
}

export function fbm(shape: ShapeOf<'fbm'>, context: ShapeContext): Fill {
  const octaves = createOctaves(shape, context)
  const spectrum = context.share < MINOR_SHARE ? FAINT : SMOOTH
  return ({ height, variance }, grid) => {
    let shown = 0
    while (shown < octaves.length && shows(spectrum, octaves[shown].wavelength, grid.spacing)) shown++
    fillOctaves(height, grid, octaves, shown, shape.base, context)
    variance.fill(hiddenSlope(octaves, spectrum, context.cellSize, grid.spacing), 0, sizeOf(grid))
  }
}

/**
 * Subtracts `scale` × |band|, rounded within `radius` of 0. A crease that is sharper than its triangles would show
 * as a row of teeth. The curve dips beside the crease by what it adds on it, so the mean stays.
 */
function subtractFolded(height: Float64Array, band: Float64Array, count: number, scale: number, radius: number): void {
  const inverse = 1 / radius
  for (let i = 0; i < count; i++) {
    const magnitude = Math.abs(band[i])
    const rest = 1 - magnitude * inverse
    height[i] -= scale * (rest > 0 ? magnitude + (radius * rest * rest * (4 * rest - 3)) / 6 : magnitude)
  }
}

/** Octaves of 1 − 2|noise| (ridged) or its negative (billow), folded after upsampling so that creases stay sharp. */
export function folded(shape: ShapeOf<'ridged' | 'billow'>, context: ShapeContext): Fill {
  const octaves = createOctaves(shape, context)
  const bands = octaves.map((octave) => [{ ...octave, amplitude: 1 }])
  const sign = shape.type === 'ridged' ? 1 : -1
  return ({ height, variance }, grid) => {
    const count = sizeOf(grid)
    const band = borrow(count)
    let base = shape.base
    for (const { wavelength, amplitude } of octaves) {
      // An octave that is left out leaves its mean, or far land would sink.
      base += sign * amplitude * (shows(FOLDED, wavelength, grid.spacing) ? 1 : 1 - 2 * MEAN_MAGNITUDE)
    }
    height.fill(base, 0, count)
    variance.fill(4 * hiddenSlope(octaves, FOLDED, context.cellSize, grid.spacing), 0, count)
    for (const [i, { wavelength, amplitude }] of octaves.entries()) {
      if (!shows(FOLDED, wavelength, grid.spacing)) break
      fillOctaves(band, grid, bands[i], 1, 0, context)
      subtractFolded(
        height,
        band,
        count,
        2 * sign * amplitude,
        Math.min(0.8, (2 * ROUNDING * grid.spacing) / wavelength),
      )
    }
  }
}
