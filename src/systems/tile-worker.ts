import { createLand, type Land } from '../land/land.ts'
import { buildTile } from '../land/tile.ts'
import type { TileReply, TileRequest } from './tile-messages.ts'

let land: Land

self.onmessage = ({ data }: MessageEvent<TileRequest>) => {
  if (data.recipe) land = createLand(data.recipe)
  const tiles: TileReply = data.squares.map((square) => buildTile(land, square))
  self.postMessage(tiles, { transfer: tiles.map((tile) => tile.heights.buffer) })
}
