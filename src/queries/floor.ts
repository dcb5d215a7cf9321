import type { GroundCache } from '../land/ground-cache.ts'
import { hitAround, type Ray } from './volume-hit.ts'

/** Straight up or down from height 0, so that a distance is a height or its negative. */
const ray: Ray = { x: 0, y: 0, z: 0, stepX: 0, stepY: -1, stepZ: 0, normal: new Float64Array(3) }

/** Where a fall ends, on a terrain that has volumes. The next call overwrites it. */
const floor = { height: 0, isOnGrid: true, slopeX: 0, slopeZ: 0 }

/** Makes `floor` the first surface from height `y` on. False if there is none, or it is a ceiling. */
function findFloor(cache: GroundCache, x: number, z: number, y: number, step: 1 | -1): boolean {
  const { cellSize, volumes } = cache
  const { normal } = ray
  const ground = cache.heightAt(x, z)
  ray.x = x / cellSize
  ray.z = z / cellSize
  ray.stepY = step
  const toGrid =
    step * ground < step * y || volumes.isHole(Math.floor(ray.x), Math.floor(ray.z)) ? Infinity : step * ground
  const distance = hitAround(volumes, ray, Math.round(ray.x), Math.round(ray.z), step * y, toGrid)
  floor.isOnGrid = distance === toGrid
  floor.height = floor.isOnGrid ? ground : step * distance
  floor.slopeX = -normal[0] / normal[1] / cellSize
  floor.slopeZ = -normal[2] / normal[1] / cellSize
  return floor.isOnGrid ? distance < Infinity : normal[1] >= 0
}

/** The first surface under height `y`. From inside rock, it is the first above. */
export function floorAt(cache: GroundCache, x: number, z: number, y = Infinity): typeof floor {
  if (!findFloor(cache, x, z, y, -1) && y < Infinity) findFloor(cache, x, z, y, 1)
  return floor
}

/** Where a ray from the sky lands. */
export const topAt = (cache: GroundCache, x: number, z: number): number =>
  cache.volumes.hasAny ? floorAt(cache, x, z).height : cache.heightAt(x, z)
