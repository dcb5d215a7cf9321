import { type Grid, sizeOf } from '../grid.ts'
import { clamp } from '../math.ts'
import { borrow, mark, release } from '../scratch.ts'
import { borrowField, type Field, type Fill } from './field.ts'

export function constant(value: number): Fill {
  return ({ height, variance }, grid) => {
    height.fill(value, 0, sizeOf(grid))
    variance.fill(0, 0, sizeOf(grid))
  }
}

export const clearField: Fill = constant(0)

export function sum([first, ...rest]: readonly Fill[]): Fill {
  return (out, grid) => {
    const part = borrowField(grid)
    const { height, variance } = out
    first(out, grid)
    for (const fill of rest) {
      fill(part, grid)
      for (let i = 0, count = sizeOf(grid); i < count; i++) {
        height[i] += part.height[i]
        variance[i] += part.variance[i]
      }
    }
  }
}

/** Adds `weights` times a shape to `out`, evaluating it only in the rectangle where it has weight. */
export function addWeighted(out: Field, grid: Grid, weights: Float64Array, fill: Fill): void {
  const { width, depth } = grid
  let left = width
  let right = -1
  let top = depth
  let bottom = -1
  for (let j = 0, at = 0; j < depth; j++) {
    for (let i = 0; i < width; i++, at++) {
      if (weights[at] === 0) continue
      if (i < left) left = i
      if (i > right) right = i
      if (j < top) top = j
      bottom = j
    }
  }
  if (right < 0) return

  const marked = mark()
  const { spacing } = grid
  const window = { x: grid.x + left, z: grid.z + top, width: right - left + 1, depth: bottom - top + 1, spacing }
  const part = borrowField(window)
  fill(part, window)
  for (let j = top, from = 0; j <= bottom; j++) {
    for (let at = j * width + left; at <= j * width + right; at++, from++) {
      out.height[at] += weights[at] * part.height[from]
      out.variance[at] += weights[at] * weights[at] * part.variance[from]
    }
  }
  release(marked)
}

/** `inside` where the mask is 1 or more, `outside` where it is 0 or less. */
export function masked(mask: Fill, inside: Fill, outside: Fill): Fill {
  return (out, grid) => {
    const count = sizeOf(grid)
    const weights = borrow(count)
    mask(out, grid)
    for (let i = 0; i < count; i++) weights[i] = clamp(out.height[i], 0, 1)
    clearField(out, grid)
    addWeighted(out, grid, weights, inside)
    for (let i = 0; i < count; i++) weights[i] = 1 - weights[i]
    addWeighted(out, grid, weights, outside)
  }
}
