import type { Land } from '../land/land.ts'
import type { Recipe } from '../land/recipe.ts'
import type { Planting } from '../land/scatter/plan.ts'
import { buildPlot, type PlotSquare, type Stand } from '../land/scatter/plot.ts'
import { buildTile, type Square, type Tile } from '../land/tile.ts'

/** Work for a worker, or for this thread: tiles, or plots of scatter. */
export type Order = { squares: Square[] } | { squares: PlotSquare[]; plantings: readonly Planting[] }

/** A worker answers each in turn, with one message. A recipe holds for the requests after it, too. */
export interface Request {
  recipe?: Recipe
  order: Order
}

export type Product = Tile | Stand[]

export function fulfil(land: Land, order: Order): Product[] {
  if ('plantings' in order) return order.squares.map((square) => buildPlot(land, order.plantings, square))
  return order.squares.map((square) => buildTile(land, square))
}

export const buffersOf = (product: Product): ArrayBufferLike[] =>
  Array.isArray(product) ? product.map(({ instances }) => instances.buffer) : [product.heights.buffer]
