import type { EntityId, World } from 'bitecs'
import { terrainStore } from '../components/terrain.ts'
import { groundCacheOf } from '../components/terrain-record.ts'
import { batchLength, checkCoordinate, isCoordinate, type NumberArray } from './checks.ts'
import { topAt } from './floor.ts'

/** Where a ray from the sky meets the level-0 triangles, whether or not they are loaded. */
export function heightAt(world: World, terrain: EntityId, x: number, z: number): number {
  checkCoordinate('x', x)
  checkCoordinate('z', z)
  return topAt(groundCacheOf(terrainStore(world).get(terrain)), x, z)
}

/** `heightAt` for each x, z pair in `points`. */
export function heightsAt<T extends NumberArray = Float64Array>(
  world: World,
  terrain: EntityId,
  points: ArrayLike<number>,
  out?: T,
): T {
  const cache = groundCacheOf(terrainStore(world).get(terrain))
  const count = batchLength('points', points, 2, out)
  const heights = out ?? (new Float64Array(count) as T)
  for (let i = 0; i < 2 * count; i++) if (!isCoordinate(points[i])) checkCoordinate(`points[${i}]`, points[i])
  for (let i = 0; i < count; i++) heights[i] = topAt(cache, points[2 * i], points[2 * i + 1])
  return heights
}
