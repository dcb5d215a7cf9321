import type { ShapeOf } from '../../config/shape.ts'
import { sizeOf } from '../grid.ts'
import { clamp } from '../math.ts'
import type { Field, Fill } from './field.ts'

/** A monotone cubic through the points (Fritsch and Butland), level beyond the first and the last. */
export function curve({ points }: ShapeOf<'curve'>, input: Fill): Fill {
  const inputs = Float64Array.from(points, ([x]) => x)
  const outputs = Float64Array.from(points, ([, y]) => y)
  const last = points.length - 1
  const chords = inputs.subarray(1).map((x, i) => (outputs[i + 1] - outputs[i]) / (x - inputs[i]))
  const tangents = inputs.map((_, i) => {
    const product = i > 0 && i < last ? chords[i - 1] * chords[i] : 0
    return product > 0 ? (2 * product) / (chords[i - 1] + chords[i]) : 0
  })

  const squares = chords.map(
    (chord, k) => (3 * chord - 2 * tangents[k] - tangents[k + 1]) / (inputs[k + 1] - inputs[k]),
  )
  const cubes = chords.map((chord, k) => {
    const width = inputs[k + 1] - inputs[k]
    return (tangents[k] + tangents[k + 1] - 2 * chord) / (width * width)
  })
  const spline = { inputs, outputs, tangents, squares, cubes }

  return (out, grid) => {
    input(out, grid)
    applySpline(out, sizeOf(grid), spline)
  }
}

type Spline = Record<'inputs' | 'outputs' | 'tangents' | 'squares' | 'cubes', Float64Array>

function applySpline({ height, variance }: Field, count: number, spline: Spline): void {
  const { inputs, outputs, tangents, squares, cubes } = spline
  const last = inputs.length - 1
  // The search starts from the neighbour's piece, which is nearly always the right one.
  for (let i = 0, k = 0; i < count; i++) {
    const x = height[i]
    while (k > 0 && x < inputs[k]) k--
    while (k < last && x >= inputs[k + 1]) k++
    const run = x - inputs[k]
    const isLevel = k === last || run < 0
    const slope = isLevel ? 0 : tangents[k] + run * (2 * squares[k] + 3 * cubes[k] * run)
    height[i] = isLevel ? outputs[k] : outputs[k] + run * (tangents[k] + run * (squares[k] + cubes[k] * run))
    variance[i] *= slope * slope
  }
}

/** Benches and risers, one of each for every `step` of height. */
export function terrace({ step, sharpness }: ShapeOf<'terrace'>, input: Fill): Fill {
  const riser = 1 - 0.9 * sharpness
  return (out, grid) => {
    input(out, grid)
    const { height, variance } = out
    for (let i = 0, count = sizeOf(grid); i < count; i++) {
      const steps = height[i] / step
      const bench = Math.floor(steps)
      const t = clamp((steps - bench - 0.5) / riser + 0.5, 0, 1)
      const slope = 1 + sharpness * ((6 * t * (1 - t)) / riser - 1)
      height[i] += sharpness * ((bench + t * t * (3 - 2 * t)) * step - height[i])
      variance[i] *= slope * slope
    }
  }
}
