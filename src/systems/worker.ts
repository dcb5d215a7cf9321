import { createLand, type Land } from '../land/land.ts'
import { buffersOf, fulfil, type Request } from './orders.ts'

let land: Land

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if (data.recipe) land = createLand(data.recipe)
  const products = fulfil(land, data.order)
  self.postMessage(products, { transfer: products.flatMap(buffersOf) })
}
