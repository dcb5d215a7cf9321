import { addComponent, addEntity, type EntityId, hasComponent, removeEntity, type World } from 'bitecs'
import { TerrainError } from '../config/errors.ts'
import type { Vec3 } from '../config/fields.ts'
import { freeze } from '../config/validate.ts'
import { defineComponent } from './define.ts'
import { type ChunkNode, forEachNode, isActive } from './quadtree.ts'
import { SlopeLayer, slopeLayerStore } from './slope-layer.ts'
import { unsettle } from './terrain-record.ts'
import { TriplanarMaterial, triplanarStore } from './triplanar-material.ts'

export interface ChunkValues {
  readonly terrain: EntityId
  /** 0 is the finest. */
  readonly level: number
  readonly x: number
  readonly y: number
  readonly z: number
  readonly min: Vec3
  readonly max: Vec3
  /** It holds the caves, digs and fills of a level-0 square, and not a height grid. */
  readonly isVolume: boolean
  /** In use, and not a waiting parent or child. The active chunks make one closed surface. */
  readonly active: boolean
}

export const [
  /** One loaded square of terrain. Read-only. */
  Chunk,
  chunkStore,
] = defineComponent<ChunkNode<unknown>, ChunkValues, never>({
  name: 'Chunk',
  view(node) {
    const { level, x, z, size } = node
    // A volume reaches half a cell into its neighbours.
    const rim = node.volume ? node.terrain.config.cellSize / 2 : 0
    const min: Vec3 = [x * size - rim, node.minY, z * size - rim]
    const max: Vec3 = [(x + 1) * size + rim, node.maxY, (z + 1) * size + rim]
    const y = node.volume ? Math.floor(node.minY / size) : 0
    return freeze({
      terrain: node.terrain.eid,
      level,
      x,
      y,
      z,
      min,
      max,
      isVolume: node.volume !== null,
      active: isActive(node),
    })
  },
  update() {
    throw new TerrainError('Chunk is read-only; TerrainSystem makes chunks, and Terrain.write changes their shape')
  },
  removed(node) {
    node.eid = null
    node.terrain.chunkCount--
    // If the game removed it while it is needed, the next pass gives it another entity.
    if (node.requested) unsettle(node.terrain)
  },
})

export function addChunkEntity(world: World, node: ChunkNode<unknown>): void {
  if (node.terrain.isRemoved) return
  const eid = addEntity(world)
  const owner = { terrain: node.terrain, square: node }
  node.eid = eid
  node.terrain.chunkCount++
  chunkStore(world).entries.set(eid, node)
  triplanarStore(world).entries.set(eid, owner)
  slopeLayerStore(world).entries.set(eid, owner)
  try {
    addComponent(world, eid, TriplanarMaterial)
    addComponent(world, eid, SlopeLayer)
    chunkStore(world).announce(eid)
  } catch (error) {
    // bitecs throws if an `onAdd` observer removes the entity.
    if (node.eid === eid) throw error
  }
}

/** Removes the entities of `node` and of all inside it, and calls off their jobs. */
export function unloadChunks(world: World, node: ChunkNode<unknown>): void {
  forEachNode(node, (inner) => {
    inner.requested = null
    // After `resetWorld` the id may be another entity's.
    if (inner.eid !== null && hasComponent(world, inner.eid, Chunk)) removeEntity(world, inner.eid)
  })
}
