import { createLand, type Land } from '../land/land.ts'
import type { Planting } from '../land/scatter/plan.ts'
import { buffersOf, fulfil, type Request } from './orders.ts'

let land: Land
let plantings: readonly Planting[]

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if (data.recipe) land = createLand(data.recipe)
  plantings = data.plantings ?? plantings
  const products = fulfil(land, plantings, data.order)
  self.postMessage(products, { transfer: products.flatMap(buffersOf) })
}
