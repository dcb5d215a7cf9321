import type { EntityId, World } from 'bitecs'
import { terrainStore } from '../components/terrain.ts'
import { refuse } from '../config/errors.ts'
import { REACH_LIMIT } from '../config/limits.ts'
import { heightCacheOf } from './height-cache.ts'

export function checkCoordinate(name: string, value: number): void {
  if (typeof value !== 'number' || !(Math.abs(value) <= REACH_LIMIT)) {
    refuse(name, value, `use a number of metres within ±${REACH_LIMIT}`)
  }
}

/** Where a ray from the sky meets the level-0 triangles, whether or not they are loaded. */
export function heightAt(world: World, terrain: EntityId, x: number, z: number): number {
  checkCoordinate('x', x)
  checkCoordinate('z', z)
  return heightCacheOf(terrainStore(world).get(terrain)).heightAt(x, z)
}
