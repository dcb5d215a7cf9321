import type { Recipe } from '../land/recipe.ts'
import type { Square, Tile } from '../land/tile.ts'

/** A worker answers each request in order, with one reply. A recipe holds for the requests after it, too. */
export interface TileRequest {
  recipe?: Recipe
  squares: Square[]
}

export type TileReply = Tile[]
