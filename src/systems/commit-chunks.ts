import type { World } from 'bitecs'
import { addChunkEntity, chunkStore } from '../components/chunk.ts'
import type { ChunkNode } from '../components/quadtree.ts'
import type { TerrainRecord } from '../components/terrain-record.ts'
import type { Tile } from '../land/tile.ts'
import { dropVolumes } from './stream-volumes.ts'

const hasArrived = (node: ChunkNode): boolean => node.arrived !== null && node.requested === node.terrain.land

function takeTile(node: ChunkNode): void {
  node.tile = node.terrain.edits?.reshape(node, node.arrived as Tile) ?? node.arrived
  node.land = node.requested
  node.arrived = null
  node.minY = Infinity
  node.maxY = -Infinity
}

/** A peak between a coarse chunk's vertices still lies inside its bounds. */
function widenBounds(node: ChunkNode): void {
  const { bounds } = node.tile as Tile
  const min = Math.min(bounds[0], bounds[2], bounds[4], bounds[6])
  const max = Math.max(bounds[1], bounds[3], bounds[5], bounds[7])
  for (let outer: ChunkNode | null = node; outer; outer = outer.parent) {
    outer.minY = Math.min(outer.minY, min)
    outer.maxY = Math.max(outer.maxY, max)
  }
}

function announceReplaced(world: World, terrain: TerrainRecord, nodes: readonly ChunkNode[]): void {
  terrain.tileRevision++
  terrain.lastReplaced = nodes
  nodes.forEach(widenBounds)
  for (const { eid } of nodes) if (eid !== null) chunkStore(world).announce(eid)
}

/** Old and new ground would not meet, so all loaded chunks change in one pass. False while some must wait. */
function replaceGround(world: World, terrain: TerrainRecord): boolean {
  const stale = terrain.pending.filter((node) => node.tile)
  if (!stale.every(hasArrived)) return false
  dropVolumes(world, terrain)
  terrain.shown = terrain.land
  terrain.revision++
  stale.forEach(takeTile)
  announceReplaced(world, terrain, stale)
  // Slots that hold chunks which have since been unloaded are out of date too.
  terrain.lastReplaced = []
  return true
}

/** Turns the tiles that have arrived into entities, parents before children. */
export function commitChunks(world: World, terrain: TerrainRecord): void {
  const edited = terrain.edits?.reshapeLoaded()
  if (edited?.length) announceReplaced(world, terrain, edited)
  if (terrain.shown !== terrain.land && !replaceGround(world, terrain)) return
  for (const node of terrain.pending) {
    if (!hasArrived(node) || node.parent?.tile === null) continue
    takeTile(node)
    widenBounds(node)
    addChunkEntity(world, node)
  }
  terrain.pending = terrain.pending.filter((node) => node.land !== terrain.land)
}
