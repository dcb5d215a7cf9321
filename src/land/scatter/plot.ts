import type { Land } from '../land.ts'
import type { Overlay } from '../overlay.ts'
import { type Area, placeScatter } from './place.ts'
import type { Planting } from './plan.ts'

/** A square of `size` metres, by index. */
export interface PlotSquare {
  size: number
  x: number
  z: number
}

/** x, y, z and size; the lean along x and z, the yaw, and the distance at which it vanishes. x and z are from the corner. */
export const INSTANCE_FLOATS = 8

/** One planting's instances in one plot, the longest-lived first. */
export interface Stand {
  /** An index into the plantings. */
  planting: number
  instances: Float32Array
  minY: number
  maxY: number
}

/** Every instance shows up to this share of its rule's distance. */
const FULL_SHARE = 0.3

export const areaOf = ({ size, x, z }: PlotSquare): Area => ({
  minX: x * size,
  minZ: z * size,
  maxX: (x + 1) * size,
  maxZ: (z + 1) * size,
})

export function buildPlot(
  land: Land,
  plantings: readonly Planting[],
  square: PlotSquare,
  overlay: Overlay | null,
): Stand[] {
  const own = plantings.filter(({ plotSize }) => plotSize === square.size)
  const area = areaOf(square)
  return placeScatter(land, own, area, overlay).flatMap((placed, i) => {
    if (placed.length === 0) return []
    const stand = {
      planting: plantings.indexOf(own[i]),
      instances: new Float32Array(INSTANCE_FLOATS * placed.length),
      minY: Infinity,
      maxY: -Infinity,
    }
    for (const [at, one] of placed.sort((a, b) => a.rank - b.rank).entries()) {
      const vanish = own[i].distance * (FULL_SHARE + (1 - FULL_SHARE) * (1 - one.rank) ** 2)
      stand.instances.set(
        [one.x - area.minX, one.y, one.z - area.minZ, one.size, one.leanX, one.leanZ, one.yaw, vanish],
        INSTANCE_FLOATS * at,
      )
      stand.minY = Math.min(stand.minY, one.y)
      stand.maxY = Math.max(stand.maxY, one.y)
    }
    return stand
  })
}

/** How many of a stand's first instances can show from `distance` away. */
export function countWithin({ instances }: Stand, distance: number): number {
  let low = 0
  let high = instances.length / INSTANCE_FLOATS
  while (low < high) {
    const middle = (low + high) >> 1
    if (instances[INSTANCE_FLOATS * middle + 7] > distance) low = middle + 1
    else high = middle
  }
  return low
}
