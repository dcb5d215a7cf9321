import type { Land } from '../land/land.ts'
import type { Overlay } from '../land/overlay.ts'
import type { Recipe } from '../land/recipe.ts'
import type { Planting } from '../land/scatter/plan.ts'
import { buildPlot, type PlotSquare, type Stand } from '../land/scatter/plot.ts'
import { buildTile, type Square, type Tile } from '../land/tile.ts'

/** Work for a worker, or for this thread: tiles, or a plot of scatter with the edits under it. */
export type Order =
  { kind: 'tiles'; squares: Square[] } | { kind: 'plots'; square: PlotSquare; overlay: Overlay | null }

/** A worker answers each in turn, with one message. A recipe and plantings hold for the requests after them, too. */
export interface Request {
  recipe?: Recipe
  plantings?: readonly Planting[]
  order: Order
}

export type Product = Tile | Stand[]

export function fulfil(land: Land, plantings: readonly Planting[], order: Order): Product[] {
  if (order.kind === 'plots') return [buildPlot(land, plantings, order.square, order.overlay)]
  return order.squares.map((square) => buildTile(land, square))
}

export const buffersOf = (product: Product): ArrayBufferLike[] =>
  Array.isArray(product) ? product.map(({ instances }) => instances.buffer) : [product.heights.buffer]
