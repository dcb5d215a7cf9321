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

  // From and to, the input that the cubic starts at, and its four terms. The first and last pieces are level.
  const pieces = Float64Array.from([
    ...[-Infinity, inputs[0], 0, outputs[0], 0, 0, 0],
    ...[...chords].flatMap((chord, k) => {
      const width = inputs[k + 1] - inputs[k]
      const square = (3 * chord - 2 * tangents[k] - tangents[k + 1]) / width
      const cube = (tangents[k] + tangents[k + 1] - 2 * chord) / (width * width)
      return [inputs[k], inputs[k + 1], inputs[k], outputs[k], tangents[k], square, cube]
    }),
    ...[inputs[last], Infinity, 0, outputs[last], 0, 0, 0],
  ])
  return (out, grid) => {
    input(out, grid)
    applyPieces(out, sizeOf(grid), pieces)
  }
}

const PIECE = 7

function applyPieces({ height, variance }: Field, count: number, pieces: Float64Array): void {
  // Neighbours are nearly always on the same piece.
  for (let i = 0, at = 0; i < count; ) {
    while (height[i] < pieces[at]) at -= PIECE
    while (height[i] >= pieces[at + 1]) at += PIECE
    const from = pieces[at]
    const to = pieces[at + 1]
    const start = pieces[at + 2]
    const level = pieces[at + 3]
    const linear = pieces[at + 4]
    const square = pieces[at + 5]
    const cube = pieces[at + 6]
    do {
      const run = height[i] - start
      const slope = linear + run * (2 * square + 3 * cube * run)
      height[i] = level + run * (linear + run * (square + cube * run))
      variance[i++] *= slope * slope
    } while (i < count && height[i] >= from && height[i] < to)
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
