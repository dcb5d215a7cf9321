import { refuse } from '../../config/errors.ts'
import { type Grid, sizeOf } from '../grid.ts'
import { BRICK_SIDE, type Brick, limitIndex, NO_LIMIT, STEPS_A_CELL } from './brick.ts'
import { applyFeature, type Feature } from './feature.ts'

const MAX_NODES = 2 ** 24
/** An empty span runs from here down to its negative. */
const FAR = 2 ** 29

/** Calls `visit` for each column of a brick that lies in a cell of `grid`, with the index of its first limit. */
function forEachColumn({ x, z }: Brick, grid: Grid, visit: (cell: number, first: number) => void): void {
  for (let j = Math.max(z, grid.z); j < Math.min(z + BRICK_SIDE, grid.z + grid.depth - 1); j++) {
    for (let i = Math.max(x, grid.x); i < Math.min(x + BRICK_SIDE, grid.x + grid.width - 1); i++) {
      visit((j - grid.z) * grid.width + i - grid.x, limitIndex(i - x, 0, j - z))
    }
  }
}

/**
 * Rock and air at the nodes over the middle of each cell, one cell apart. It is the distance under the ground, and
 * only the span of a column that something else touches is stored. Lengths are in cells.
 */
export class Density {
  /** For each cell: the height of the ground, the cosine of its slope, and the span, which leaves out its end. */
  readonly ground: Float64Array
  readonly #cosine: Float64Array
  readonly #low: Int32Array
  readonly #high: Int32Array
  /** The index in `#values` that a cell's node at height 0 would have. */
  readonly #base: Int32Array
  readonly #values: Float32Array
  /** The part of the span in which rock and air are not as under bare ground. */
  readonly from: Int32Array
  readonly to: Int32Array

  /** It is right down to `reach` under the ground. */
  constructor(
    grid: Grid,
    heights: Float32Array,
    features: readonly Feature[],
    bricks: readonly Brick[],
    reach: number,
  ) {
    const { width: row, spacing } = grid
    const count = sizeOf(grid)
    this.ground = new Float64Array(count)
    this.#cosine = new Float64Array(count)
    this.#low = new Int32Array(count).fill(FAR)
    this.#high = new Int32Array(count).fill(-FAR)
    this.#base = new Int32Array(count)
    const [ground, cosine, low, high, base] = [this.ground, this.#cosine, this.#low, this.#high, this.#base]
    const widen = (cell: number, from: number, to: number): void => {
      low[cell] = Math.min(low[cell], Math.ceil(from))
      high[cell] = Math.max(high[cell], Math.ceil(to))
    }
    for (const feature of features) widen(feature.cell, feature.low, feature.high)
    for (const brick of bricks) forEachColumn(brick, grid, (cell) => widen(cell, brick.y, brick.y + BRICK_SIDE))

    let nodes = 0
    for (let cell = 0; cell < count - row - 1; cell++) {
      const falling = (heights[cell + row + 1] - heights[cell]) / spacing
      const rising = (heights[cell + 1] - heights[cell + row]) / spacing
      ground[cell] = (heights[cell + 1] + heights[cell + row]) / (2 * spacing)
      cosine[cell] = 1 / Math.sqrt(1 + (falling * falling + rising * rising) / 2)
      low[cell] = Math.max(low[cell], Math.ceil(ground[cell] - reach))
      base[cell] = nodes - low[cell]
      nodes += Math.max(0, high[cell] - low[cell])
    }
    if (nodes > MAX_NODES) refuse('the number of nodes in a volume', nodes, 'keep digs and fills near the ground')

    const values = new Float32Array(nodes)
    this.#values = values
    for (let cell = 0; cell < count; cell++) {
      for (let y = low[cell]; y < high[cell]; y++) values[base[cell] + y] = (ground[cell] - y) * cosine[cell]
    }
    for (const feature of features) {
      const { cell } = feature
      const x = grid.x + (cell % row)
      const z = grid.z + Math.floor(cell / row)
      applyFeature(
        values,
        base[cell],
        feature,
        x,
        z,
        Math.max(Math.ceil(feature.low), low[cell]) | 0,
        Math.ceil(feature.high) | 0,
      )
    }
    for (const brick of bricks) forEachColumn(brick, grid, (cell, first) => this.#limit(cell, brick, first))
    this.from = low.slice()
    this.to = high.slice()
    for (let cell = 0; cell < count; cell++) if (low[cell] < high[cell]) this.#trim(cell)
  }

  #trim(cell: number): void {
    const values = this.#values
    const base = this.#base[cell]
    const ground = this.ground[cell]
    let from = this.from[cell]
    let to = this.to[cell]
    while (from < to && values[base + from] > 0 === from < ground) from++
    while (from < to && values[base + to - 1] > 0 === to - 1 < ground) to--
    this.from[cell] = from < to ? from : FAR
    this.to[cell] = from < to ? to : -FAR
  }

  #limit(cell: number, { y: bottom, limits }: Brick, first: number): void {
    const values = this.#values
    for (let y = Math.max(bottom, this.#low[cell]); y < Math.min(bottom + BRICK_SIDE, this.#high[cell]); y++) {
      const [at, from] = [this.#base[cell] + y, first + 2 * (y - bottom)]
      if (limits[from] > -NO_LIMIT) values[at] = Math.max(values[at], limits[from] / STEPS_A_CELL)
      if (limits[from + 1] < NO_LIMIT) values[at] = Math.min(values[at], limits[from + 1] / STEPS_A_CELL)
    }
  }

  /** Positive in rock. */
  at(cell: number, y: number): number {
    if (y >= this.#low[cell] && y < this.#high[cell]) return this.#values[this.#base[cell] + y]
    return Math.fround((this.ground[cell] - y) * this.#cosine[cell])
  }

  /** The highest node of rock in a cell. */
  topOf(cell: number): number {
    let y = Math.max(Math.ceil(this.ground[cell]), this.to[cell]) - 1
    while (this.at(cell, y) <= 0) y--
    return y
  }
}
