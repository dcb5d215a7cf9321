import type { Grid } from '../land/grid.ts'
import { createLand, type Land } from '../land/land.ts'
import type { Overlay } from '../land/overlay.ts'
import type { Recipe } from '../land/recipe.ts'
import type { Planting } from '../land/scatter/plan.ts'
import { buildPlot, type PlotSquare, type Stand } from '../land/scatter/plot.ts'
import { buildTile, type Square, type Tile } from '../land/tile.ts'
import { buildVolume, type Volume } from '../land/volume/volume.ts'

/** Work for a worker, or for this thread: tiles, or volumes or a plot of scatter with the edits under them. */
export type Order =
  | { kind: 'tiles'; squares: Square[] }
  | { kind: 'volumes'; sites: { grid: Grid; overlay: Overlay | null }[] }
  | { kind: 'plots'; square: PlotSquare; overlay: Overlay | null }

/** A worker answers each in turn, with one message. A recipe and plantings hold for the requests after them, too. */
export interface Request {
  recipe?: Recipe
  plantings?: readonly Planting[]
  order: Order
}

export type Product = Tile | Stand[] | [Volume | null]

export function fulfil(land: Land, plantings: readonly Planting[], order: Order): Product[] {
  if (order.kind === 'plots') return [buildPlot(land, plantings, order.square, order.overlay)]
  if (order.kind === 'volumes') return order.sites.map(({ grid, overlay }) => [buildVolume(land, grid, overlay)])
  return order.squares.map((square) => buildTile(land, square))
}

/** The buffers of every array in a product, each once. */
function buffersOf(product: Product): ArrayBufferLike[] {
  const values = [product].flat().flatMap((part) => Object.values(part ?? {}))
  return [...new Set(values.flatMap((value) => value?.buffer ?? []))]
}

/** Makes this thread a worker. */
export function serveOrders(): void {
  let land: Land
  let plantings: readonly Planting[]
  self.onmessage = ({ data }: MessageEvent<Request>) => {
    if (data.recipe) land = createLand(data.recipe)
    plantings = data.plantings ?? plantings
    const products = fulfil(land, plantings, data.order)
    self.postMessage(products, { transfer: products.flatMap(buffersOf) })
  }
}
