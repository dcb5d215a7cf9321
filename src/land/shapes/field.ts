import { type Grid, sizeOf } from '../grid.ts'
import { borrow } from '../scratch.ts'

/** A shape on a grid. */
export interface Field {
  height: Float64Array
  /** The squared slope that level 0 has and this spacing cannot show. Layer rules add it back. */
  variance: Float64Array
}

/** Overwrites `out` with a shape's values. What it borrows is released by its caller. */
export type Fill = (out: Field, grid: Grid) => void

/** Writes the world position at which each sample reads its shape. */
type Locate = (xs: Float64Array, zs: Float64Array, grid: Grid) => void

/** What neighbouring biomes do to a shape. Gullies follow that slope too. */
export interface Border {
  width: number
  /** The metres that they add, in a borrowed array, or `null` where they add none. */
  liftOn(grid: Grid): Float64Array | null
}

export interface ShapeContext {
  seed: number
  cellSize: number
  locate: Locate
  /** The share of the whole shape's relief that this part can make. Lesser parts get cheaper noise. */
  share: number
  /** An outline has no gullies. */
  isOutline?: boolean
  border?: Border
}

export const borrowField = (grid: Grid): Field => ({ height: borrow(sizeOf(grid)), variance: borrow(sizeOf(grid)) })

/** A shape's values, in a borrowed field. */
export function evaluated(fill: Fill, grid: Grid): Field {
  const field = borrowField(grid)
  fill(field, grid)
  return field
}

export const locateUnwarped: Locate = (xs, zs, { x, z, width, depth, spacing }) => {
  for (let j = 0, at = 0; j < depth; j++) {
    for (let i = 0; i < width; i++, at++) {
      xs[at] = (x + i) * spacing
      zs[at] = (z + j) * spacing
    }
  }
}

export function borrowPositions(locate: Locate, grid: Grid): [xs: Float64Array, zs: Float64Array] {
  const xs = borrow(sizeOf(grid))
  const zs = borrow(sizeOf(grid))
  locate(xs, zs, grid)
  return [xs, zs]
}

/** How one band of detail fades as samples move apart. */
export interface Spectrum {
  /** Samples a wavelength under which the band is left out. */
  cutoff: number
  /** Central differences see 1 / (1 + linear q + quadratic q²)² of its squared slope, at q = spacing / wavelength. */
  linear: number
  quadratic: number
}

/** Fitted to simplex noise. */
export const SMOOTH: Spectrum = { cutoff: 2, linear: 0, quadratic: 8.5 }

export const shows = (spectrum: Spectrum, wavelength: number, spacing: number): boolean =>
  wavelength >= spectrum.cutoff * spacing

function visibleSlope(spectrum: Spectrum, wavelength: number, spacing: number): number {
  if (!shows(spectrum, wavelength, spacing)) return 0
  const q = spacing / wavelength
  const blur = 1 + spectrum.linear * q + spectrum.quadratic * q * q
  return 1 / (blur * blur)
}

/** The share of a band's squared slope that level 0 shows and `spacing` does not. */
export const lostSlope = (spectrum: Spectrum, wavelength: number, cellSize: number, spacing: number): number =>
  visibleSlope(spectrum, wavelength, cellSize) - visibleSlope(spectrum, wavelength, spacing)
