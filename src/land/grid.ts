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

/** For each of `count` samples, five numbers: the first of its four nodes, and their Catmull-Rom weights. */
function cubicTaps(first: number, count: number, ratio: number, firstNode: number): Float64Array {
  const taps = borrow(count * 5)
  for (let i = 0, at = 0; i < count; i++, at += 5) {
    const position = (first + i) * ratio
    const node = Math.floor(position)
    const t = position - node
    taps[at] = node - 1 - firstNode
    taps[at + 1] = t * (t * (1 - 0.5 * t) - 0.5)
    taps[at + 2] = 1 + t * t * (1.5 * t - 2.5)
    taps[at + 3] = t * (0.5 + t * (2 - 1.5 * t))
    taps[at + 4] = t * t * (0.5 * t - 0.5)
  }
  return taps
}

/** Writes the cubic through `nodes` to `out`. A sample's value does not depend on the window around it. */
export function upsample(out: Float64Array, grid: Grid, nodes: Float64Array, lattice: Grid): void {
  const { width, depth } = grid
  const marked = mark()
  const ratio = grid.spacing / lattice.spacing
  const across = cubicTaps(grid.x, width, ratio, lattice.x)
  const along = cubicTaps(grid.z, depth, ratio, lattice.z)
  const rows = borrow(width * lattice.depth)
  const nodesInRow = lattice.width
  const rowCount = lattice.depth

  for (let i = 0; i < width; i++) {
    const a = across[i * 5 + 1]
    const b = across[i * 5 + 2]
    const c = across[i * 5 + 3]
    const d = across[i * 5 + 4]
    if (b === 1) {
      for (let j = 0, from = (across[i * 5] + 1) | 0; j < rowCount; j++, from += nodesInRow)
        rows[j * width + i] = nodes[from]
      continue
    }
    for (let j = 0, from = across[i * 5] | 0; j < rowCount; j++, from += nodesInRow) {
      rows[j * width + i] = a * nodes[from] + b * nodes[from + 1] + c * nodes[from + 2] + d * nodes[from + 3]
    }
  }
  for (let j = 0; j < depth; j++) {
    const a = along[j * 5 + 1]
    const b = along[j * 5 + 2]
    const c = along[j * 5 + 3]
    const d = along[j * 5 + 4]
    if (b === 1) {
      for (let to = j * width, end = to + width, from = ((along[j * 5] + 1) | 0) * width; to < end; )
        out[to++] = rows[from++]
      continue
    }
    for (let to = j * width, end = to + width, from = (along[j * 5] | 0) * width; to < end; to++, from++) {
      out[to] = a * rows[from] + b * rows[from + width] + c * rows[from + 2 * width] + d * rows[from + 3 * width]
    }
  }
  release(marked)
}

/** The cubic through `nodes`, in a borrowed array. */
export function upsampled(grid: Grid, nodes: Float64Array, lattice: Grid): Float64Array {
  if (lattice === grid) return nodes
  const out = borrow(sizeOf(grid))
  upsample(out, grid, nodes, lattice)
  return out
}

/** Squares lie within 2²⁶ of the origin, so the key is exact. */
export const squareKey = (x: number, z: number): number => x * 2 ** 27 + z
