import { type Grid, sizeOf } from '../grid.ts'
import { clamp } from '../math.ts'
import { borrow, mark, release } from '../scratch.ts'
import { borrowField, evaluated, type Field, type Fill } from './field.ts'

export function constant(value: number): Fill {
  return ({ height, variance }, grid) => {
    height.fill(value, 0, sizeOf(grid))
    variance.fill(0, 0, sizeOf(grid))
  }
}

const clearField: Fill = constant(0)

export function sum([first, ...rest]: readonly Fill[]): Fill {
  return (out, grid) => {
    const part = borrowField(grid)
    first(out, grid)
    for (const fill of rest) {
      fill(part, grid)
      addField(out, part, sizeOf(grid))
    }
  }
}

function addField({ height, variance }: Field, { height: heights, variance: variances }: Field, count: number): void {
  for (let i = 0; i < count; i++) {
    height[i] += heights[i]
    variance[i] += variances[i]
  }
}

/** Adds `weights` times a shape to `out`, evaluating it only in the rectangle where it has weight. */
export function addWeighted(out: Field, grid: Grid, weights: Float64Array, fill: Fill): void {
  const { width, depth } = grid
  let left = width
  let right = -1
  let top = depth
  let bottom = -1
  for (let j = 0; j < depth; j++) {
    let first = 0
    let last = width - 1
    while (first < width && weights[j * width + first] === 0) first++
    if (first === width) continue
    while (weights[j * width + last] === 0) last--
    left = Math.min(left, first)
    right = Math.max(right, last)
    top = Math.min(top, j)
    bottom = j
  }
  if (right < 0) return

  const marked = mark()
  const { spacing } = grid
  const window = { x: grid.x + left, z: grid.z + top, width: right - left + 1, depth: bottom - top + 1, spacing }
  const { height, variance } = out
  const { height: heights, variance: variances } = evaluated(fill, window)
  for (let j = top, from = 0; j <= bottom; j++) {
    for (let at = j * width + left, end = j * width + right; at <= end; at++, from++) {
      const weight = weights[at]
      height[at] += weight * heights[from]
      variance[at] += weight * weight * variances[from]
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
