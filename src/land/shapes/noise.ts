import type { ShapeOf } from '../../config/shape.ts'
import { sizeOf } from '../grid.ts'
import { borrow } from '../scratch.ts'
import { CREASED, type Fill, lostSlope, type ShapeContext, SMOOTH, shows } from './field.ts'
import { addOctave, createOctaves } from './octave.ts'

// Measured on simplex noise of unit wavelength and amplitude.
const MEAN_SQUARED_SLOPE = 8.88
const MEAN_MAGNITUDE = 0.377

export function fbm(shape: ShapeOf<'fbm'>, context: ShapeContext): Fill {
  const octaves = createOctaves(shape, context)
  return ({ height, variance }, grid) => {
    let lost = 0
    height.fill(shape.base, 0, sizeOf(grid))
    for (const octave of octaves) {
      const { wavelength, amplitude } = octave
      const slope = amplitude / wavelength
      lost += MEAN_SQUARED_SLOPE * slope * slope * lostSlope(SMOOTH, wavelength, context.cellSize, grid.spacing)
      if (shows(SMOOTH, wavelength, grid.spacing)) addOctave(height, grid, octave, context)
    }
    variance.fill(lost, 0, sizeOf(grid))
  }
}

/** Octaves of 1 − 2|noise| (ridged) or its negative (billow), folded after upsampling so that creases stay sharp. */
export function folded(shape: ShapeOf<'ridged' | 'billow'>, context: ShapeContext): Fill {
  const octaves = createOctaves({ ...shape, amplitude: 1 }, context)
  const scale = shape.type === 'ridged' ? shape.amplitude : -shape.amplitude
  return ({ height, variance }, grid) => {
    const count = sizeOf(grid)
    const band = borrow(count)
    let lost = 0
    let base = shape.base
    for (const { wavelength, amplitude } of octaves) {
      const slope = (2 * scale * amplitude) / wavelength
      lost += MEAN_SQUARED_SLOPE * slope * slope * lostSlope(CREASED, wavelength, context.cellSize, grid.spacing)
      // An octave that is left out leaves its mean, or far land would sink.
      base += scale * amplitude * (shows(CREASED, wavelength, grid.spacing) ? 1 : 1 - 2 * MEAN_MAGNITUDE)
    }
    height.fill(base, 0, count)
    variance.fill(lost, 0, count)
    for (const octave of octaves) {
      if (!shows(CREASED, octave.wavelength, grid.spacing)) break
      addOctave(band.fill(0, 0, count), grid, octave, context)
      for (let i = 0; i < count; i++) height[i] -= 2 * scale * Math.abs(band[i])
    }
  }
}
