import { asFloat } from './math.ts'
import { borrow, mark, release } from './scratch.ts'

/** A window of world-aligned samples, in rows along +X. Sample (i, j) lies at ((x + i) × spacing, (z + j) × spacing). */
export interface Grid {
  x: number
  z: number
  width: number
  depth: number
  spacing: number
}

export const sizeOf = (grid: Grid): number => grid.width * grid.depth

export function padded({ x, z, width, depth, spacing }: Grid, by: number): Grid {
  return { x: x - by, z: z - by, width: width + 2 * by, depth: depth + 2 * by, spacing }
}

/** The widest spacing, of `cellSize` times a power of two, that is at most `limit`; never under `cellSize`. */
export function latticeSpacing(cellSize: number, limit: number): number {
  let spacing = cellSize
  while (spacing * 2 <= limit) spacing *= 2
  return spacing
}

/** The nodes of a lattice that `upsample` needs for `grid`. One that would save little is the grid itself. */
export function latticeFor(grid: Grid, spacing: number): Grid {
  if (spacing < 1.3 * grid.spacing) return grid
  const ratio = grid.spacing / spacing
  const x = (Math.floor(grid.x * ratio) - 1) | 0
  const z = (Math.floor(grid.z * ratio) - 1) | 0
  const width = (Math.floor((grid.x + grid.width - 1) * ratio) + 3 - x) | 0
  const depth = (Math.floor((grid.z + grid.depth - 1) * ratio) + 3 - z) | 0
  return { x, z, width, depth, spacing }
}

/**
 * Upsamples each of `lines` runs of `length` nodes to `count` samples, and writes them as columns. Sample i lies
 * `(first + i) × ratio` nodes from the world's origin.
 */
type Across = (
  out: Float64Array,
  nodes: Float64Array,
  lines: number,
  length: number,
  first: number,
  count: number,
  ratio: number,
) => void

/** A Catmull-Rom cubic. */
const upsampleAcross: Across = (out, nodes, lines, length, first, count, ratio) => {
  const end = lines * count
  const firstNode = asFloat(Math.floor(first * ratio))
  for (let line = 0; line < lines; line++) {
    let from = line * length
    let b = nodes[from++]
    let c = nodes[from++]
    let d = nodes[from++]
    let linear = 0
    let square = 0
    let cube = 0
    let node = firstNode
    let nextNode = firstNode
    for (let to = line, sample = asFloat(first); to < end; to += lines, sample++) {
      const place = sample * ratio
      if (place >= nextNode) {
        const a = b
        b = c
        c = d
        d = nodes[from++]
        node = nextNode++
        linear = 0.5 * (c - a)
        cube = 0.5 * (d - a) + 1.5 * (b - c)
        square = c - b - linear - cube
      }
      const t = place - node
      out[to] = b + t * (linear + t * (square + t * cube))
    }
  }
}

/** The same for a ratio of a half, which most are. It gives every other sample as it is. */
const doubleAcross: Across = (out, nodes, lines, length, first, count) => {
  const end = lines * count
  for (let line = 0; line < lines; line++) {
    let from = line * length
    let to = line
    let a = nodes[from++]
    let b = nodes[from++]
    let c = nodes[from++]
    if (first & 1) to -= lines
    else out[to] = b
    for (to += lines; to < end; to += lines) {
      const d = nodes[from++]
      out[to] = 0.5 * (b + c) + 0.0625 * (b + c - (a + d))
      to += lines
      if (to < end) out[to] = c
      a = b
      b = c
      c = d
    }
  }
}

/** A cubic B-spline. */
const smoothAcross: Across = (out, nodes, lines, length, first, count, ratio) => {
  for (let i = 0, to = 0; i < count; i++) {
    const node = Math.floor((first + i) * ratio)
    const t = (first + i) * ratio - node
    const a = ((1 - t) * (1 - t) * (1 - t)) / 6
    const d = (t * t * t) / 6
    const c = a + t - 2 * d
    for (let line = 0, at = (node - Math.floor(first * ratio)) | 0; line < lines; line++, at += length) {
      const b = nodes[at + 1]
      out[to++] = b + a * (nodes[at] - b) + c * (nodes[at + 2] - b) + d * (nodes[at + 3] - b)
    }
  }
}

/** Writes the cubic through `nodes` to `out`. A sample's value does not depend on the window around it. */
export function upsample(
  out: Float64Array,
  grid: Grid,
  nodes: Float64Array,
  lattice: Grid,
  across: Across = 2 * grid.spacing === lattice.spacing ? doubleAcross : upsampleAcross,
): void {
  const marked = mark()
  const ratio = grid.spacing / lattice.spacing
  const columns = borrow(grid.width * lattice.depth)
  across(columns, nodes, lattice.depth, lattice.width, grid.x, grid.width, ratio)
  across(out, columns, grid.width, lattice.depth, grid.z, grid.depth, ratio)
  release(marked)
}

/** The cubic through `nodes`, in a borrowed array. */
export function upsampled(grid: Grid, nodes: Float64Array, lattice: Grid, across?: Across): Float64Array {
  if (lattice === grid) return nodes
  const out = borrow(sizeOf(grid))
  upsample(out, grid, nodes, lattice, across)
  return out
}

/** A cubic that passes near `nodes` and stays within their range, in a borrowed array. */
export const smoothed = (grid: Grid, nodes: Float64Array, lattice: Grid): Float64Array =>
  upsampled(grid, nodes, lattice, smoothAcross)

/** Squares lie within 2²⁶ of the origin, so the key is exact. */
export const squareKey = (x: number, z: number): number => x * 2 ** 27 + z
