import type { EntityId, World } from 'bitecs'
import { isSplit } from '../components/quadtree.ts'
import { terrainStore } from '../components/terrain.ts'
import { chunkSize } from '../land/detail.ts'
import { squareKey } from '../land/grid.ts'
import { checkCoordinate } from './checks.ts'

/** The active chunk at a place, or `null` where none is loaded. */
export function chunkAt(world: World, terrain: EntityId, x: number, z: number): EntityId | null {
  checkCoordinate('x', x)
  checkCoordinate('z', z)
  const { roots, rootLevel, shown } = terrainStore(world).get(terrain)
  const indexAt = (level: number, metres: number): number =>
    Math.floor(metres / chunkSize(shown.recipe.cellSize, level))
  let node = roots.get(squareKey(indexAt(rootLevel, x), indexAt(rootLevel, z)))
  while (node && isSplit(node))
    node = node.children[(indexAt(node.level - 1, z) & 1) * 2 + (indexAt(node.level - 1, x) & 1)]
  return node?.eid ?? null
}
