import type { ShapeOf } from '../../config/shape.ts'
import { type Grid, latticeFor, latticeSpacing, sizeOf, upsampled } from '../grid.ts'
import { positivePart } from '../math.ts'
import { hash } from '../random.ts'
import { borrowFilled } from '../scratch.ts'
import { type Field, type Fill, lostSlope, type ShapeContext, type Spectrum, shows } from './field.ts'
import { FULL_SLOPE, followBorder, isStill, startFlow } from './flow.ts'
import { carve, type Flow, type Gullies } from './gullies.ts'

const SPECTRUM: Spectrum = { cutoff: 3.5, linear: 1.2, quadratic: 9 }
/** Each octave is carved on a lattice of its own, with this many nodes a wavelength or up to twice that. */
const NODES_A_WAVELENGTH = 5
const LACUNARITY = 2
const GAIN = 0.48
/** Half a gully's depth over its wavelength, at strength 1. */
const DEPTH = 0.085
/** Only gullies this many of which fit across a border carve it. Larger ones would dig up the ground beside it. */
const WAVELENGTHS_A_BORDER = 3
/** Ground with less than this share of the full squared slope counts as having no gullies too fine to show. */
const SMOOTH_SHARE = 0.04
/** Of gullies of unit depth and wavelength, after fading. */
const MEAN_SQUARED_SLOPE = 6

/** Octaves that are left out leave what they would add to crests and creases, and their slope. */
function addFlow({ height, variance }: Field, flow: Flow, count: number, omittedDepth: number, lost: number): void {
  const { carved, slopeX, slopeZ, freedom, relief } = flow
  for (let i = 0; i < count; i++) {
    const steepness = (slopeX[i] * slopeX[i] + slopeZ[i] * slopeZ[i]) * (1 / (FULL_SLOPE * FULL_SLOPE))
    height[i] += carved[i] + omittedDepth * relief[i] * (1 - freedom[i])
    variance[i] += lost * positivePart(1 - positivePart(1 + SMOOTH_SHARE - steepness))
  }
}

function addUpsampled({ height, variance }: Field, grid: Grid, nodes: Field, lattice: Grid): void {
  const heights = upsampled(grid, nodes.height, lattice)
  const variances = upsampled(grid, nodes.variance, lattice)
  for (let i = 0, count = sizeOf(grid); i < count; i++) {
    height[i] += heights[i]
    variance[i] += Math.abs(variances[i])
  }
}

export function gulliesOf(shape: ShapeOf<'erode'>, { seed, cellSize }: ShapeContext): Gullies[] {
  const octaves: Gullies[] = []
  for (
    let wavelength = shape.wavelength, depth = DEPTH * shape.strength * wavelength;
    octaves.length < shape.octaves;
  ) {
    const spacing = latticeSpacing(cellSize, wavelength / NODES_A_WAVELENGTH)
    octaves.push({ wavelength, depth, spacing, seed: hash(hash(seed, shape.seed), octaves.length) })
    wavelength /= LACUNARITY
    depth *= GAIN
  }
  return octaves
}

export function erode(shape: ShapeOf<'erode'>, ground: Fill, context: ShapeContext): Fill {
  const { cellSize, border } = context
  const octaves = gulliesOf(shape, context)
  const firstOnBorder = octaves.findIndex(
    ({ wavelength }) => border && WAVELENGTHS_A_BORDER * wavelength <= border.width,
  )

  /**
   * The flow after `count` octaves, on the lattice of the last, or `null` where the ground is too level for any.
   * Lattices nest, so gullies stay put between levels.
   */
  function flowAfter(count: number, lattice: Grid): Flow | null {
    if (count === 0) return startFlow(ground, lattice, shape.wavelength)
    const coarse = count === 1 ? lattice : latticeFor(lattice, octaves[count - 2].spacing)
    const before = flowAfter(count - 1, coarse)
    if (!before) return null
    if (border && count - 1 === firstOnBorder) followBorder(before, coarse, border)
    if (count > firstOnBorder && isStill(before, sizeOf(coarse))) return null
    const refined = (nodes: Float64Array): Float64Array => upsampled(lattice, nodes, coarse)
    const flow = {
      carved: refined(before.carved),
      slopeX: refined(before.slopeX),
      slopeZ: refined(before.slopeZ),
      freedom: refined(before.freedom),
      relief: refined(before.relief),
    }
    carve(flow, lattice, octaves[count - 1])
    return flow
  }

  return (out, grid) => {
    let shown = 0
    let omittedDepth = 0
    let lost = 0
    for (const { wavelength, depth } of octaves) {
      if (shows(SPECTRUM, wavelength, grid.spacing)) shown++
      else omittedDepth += depth
      lost +=
        MEAN_SQUARED_SLOPE *
        (depth / wavelength) *
        (depth / wavelength) *
        lostSlope(SPECTRUM, wavelength, cellSize, grid.spacing)
    }
    const lattice = shown === 0 ? grid : latticeFor(grid, octaves[shown - 1].spacing)
    const flow = flowAfter(shown, lattice)
    // The flow's window is the wider, so the noise that it leaves serves this one.
    ground(out, grid)
    if (!flow) return
    const count = sizeOf(lattice)
    const nodes = lattice === grid ? out : { height: borrowFilled(count, 0), variance: borrowFilled(count, 0) }
    addFlow(nodes, flow, count, omittedDepth, lost)
    if (nodes !== out) addUpsampled(out, grid, nodes, lattice)
  }
}
