import type { ShapeOf } from '../../config/shape.ts'
import { type Grid, latticeFor, latticeSpacing, padded, sizeOf, upsampled } from '../grid.ts'
import { ease, positivePart } from '../math.ts'
import { hash } from '../random.ts'
import { borrow, borrowFilled } from '../scratch.ts'
import { borrowField, type Field, type Fill, lostSlope, type ShapeContext, type Spectrum, shows } from './field.ts'
import { carve, type Flow, type Gullies } from './gullies.ts'

const SPECTRUM: Spectrum = { cutoff: 3.5, linear: 1.2, quadratic: 9 }
/** Each octave is carved on a lattice of its own, with this many nodes a wavelength or up to twice that. */
const NODES_A_WAVELENGTH = 5
const LACUNARITY = 2
const GAIN = 0.48
/** Half a gully's depth over its wavelength, at strength 1. */
const DEPTH = 0.085
/** The slopes at which gullies start, and from which they have their full depth. */
const LEAST_SLOPE = 0.05
const FULL_SLOPE = 0.45
/** Ground with less than this share of the full squared slope counts as having no gullies too fine to show. */
const SMOOTH_SHARE = 0.04
/** Of gullies of unit depth and wavelength, after fading. */
const MEAN_SQUARED_SLOPE = 6

/** The flow before any gully. */
function startFlow(ground: Fill, grid: Grid, wavelength: number, context: ShapeContext): Flow {
  const around = padded(grid, 1)
  const field = borrowField(around)
  ground(field, around)
  context.addBorder?.(field.height, around)

  const h = field.height
  const row = around.width
  const { spacing } = grid
  const count = sizeOf(grid)
  const flow = {
    carved: borrowFilled(count, 0),
    slopeX: borrow(count),
    slopeZ: borrow(count),
    freedom: borrow(count),
    relief: borrow(count),
  }
  for (let j = 0, to = 0; j < grid.depth; j++) {
    for (let i = 0, at = (j + 1) * row + 1; i < grid.width; i++, at++, to++) {
      const slopeX = (h[at + 1] - h[at - 1]) / (2 * spacing)
      const slopeZ = (h[at + row] - h[at - row]) / (2 * spacing)
      const bulge = (4 * h[at] - h[at + 1] - h[at - 1] - h[at + row] - h[at - row]) / (spacing * spacing)
      flow.slopeX[to] = slopeX
      flow.slopeZ[to] = slopeZ
      flow.freedom[to] = ease((Math.sqrt(slopeX * slopeX + slopeZ * slopeZ) - LEAST_SLOPE) / (FULL_SLOPE - LEAST_SLOPE))
      // Summits rise to a point; valley floors stay as they are.
      flow.relief[to] = 0.5 * ease(0.6 * bulge * wavelength - LEAST_SLOPE)
    }
  }
  return flow
}

function isStill({ carved, freedom, relief }: Flow, count: number): boolean {
  for (let i = 0; i < count; i++) if (freedom[i] !== 0 || relief[i] !== 0 || carved[i] !== 0) return false
  return true
}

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
  const { cellSize } = context
  const octaves = gulliesOf(shape, context)

  /**
   * The flow after `count` octaves, on the lattice of the last, or `null` where the ground is too level for any.
   * Lattices nest, so gullies stay put between levels.
   */
  function flowAfter(count: number, lattice: Grid): Flow | null {
    if (count === 0) return startFlow(ground, lattice, shape.wavelength, context)
    const coarse = count === 1 ? lattice : latticeFor(lattice, octaves[count - 2].spacing)
    const before = flowAfter(count - 1, coarse)
    if (!before || isStill(before, sizeOf(coarse))) return null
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
