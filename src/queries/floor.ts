import type { GroundCache } from '../land/ground-cache.ts'
import { hitAround, type Ray } from './volume-hit.ts'

/** Straight down from height 0, so that a distance is a negative height. */
const ray: Ray = { x: 0, y: 0, z: 0, stepX: 0, stepY: -1, stepZ: 0, normal: new Float64Array(3) }

/** Where a fall ends, on a terrain that has volumes. The next call overwrites it. */
const floor = { height: 0, isOnGrid: true, slopeX: 0, slopeZ: 0 }

/** The first surface under height `y`. From inside rock, it is the first under the sky. */
export function floorAt(cache: GroundCache, x: number, z: number, y = Infinity): typeof floor {
  const { cellSize, volumes } = cache
  const { normal } = ray
  const ground = cache.heightAt(x, z)
  ray.x = x / cellSize
  ray.z = z / cellSize
  const toGrid = ground > y || volumes.isHole(Math.floor(ray.x), Math.floor(ray.z)) ? Infinity : -ground
  const distance = hitAround(volumes, ray, Math.round(ray.x), Math.round(ray.z), -y, toGrid)
  if (y < Infinity && (distance === Infinity || (distance < toGrid && normal[1] < 0))) return floorAt(cache, x, z)
  floor.isOnGrid = distance === toGrid
  floor.height = floor.isOnGrid ? ground : -distance
  floor.slopeX = -normal[0] / normal[1] / cellSize
  floor.slopeZ = -normal[2] / normal[1] / cellSize
  return floor
}

/** Where a ray from the sky lands. */
export const topAt = (cache: GroundCache, x: number, z: number): number =>
  cache.volumes.hasAny ? floorAt(cache, x, z).height : cache.heightAt(x, z)
