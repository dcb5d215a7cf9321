import type { EntityId, World } from 'bitecs'
import { terrainStore } from '../components/terrain.ts'
import type { Collider } from '../land/collider.ts'

/** The ground around every `ColliderAnchor`, as of the last pass. A collider is the same object until it changes or goes. */
export function collidersOf(world: World, terrain: EntityId): Collider[] {
  return [...terrainStore(world).get(terrain).colliders.values()]
}
