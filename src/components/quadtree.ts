import type { EntityId } from 'bitecs'
import { chunkSize, distanceTo } from '../land/detail.ts'
import { squareKey } from '../land/grid.ts'
import type { Land } from '../land/land.ts'
import type { Square, Tile } from '../land/tile.ts'
import type { Volume } from '../land/volume/volume.ts'
import type { Job } from './job.ts'
import type { TerrainRecord } from './terrain-record.ts'

/** A node of the quadtree. It has an entity from the moment that it has a tile. */
export interface ChunkNode<Product = Tile> extends Square, Job<Land, Product> {
  terrain: TerrainRecord
  size: number
  parent: ChunkNode | null
  /** All four, by quadrant, or none. */
  children: ChunkNode[] | null
  eid: EntityId | null
  tile: Tile | null
  /** Only a `VolumeNode` has one. */
  volume: Volume | null
  /** The land that `tile` came from. */
  land: Land | null
  /** Of this chunk and all that have been loaded inside it. */
  minY: number
  maxY: number
  /** The subtree needs no second look until the terrain's `travel` reaches this. */
  restsUntil: number
}

/** The square of a level-0 chunk, for its caves, digs and fills. It has an entity while it has a volume. */
export type VolumeNode = ChunkNode<[Volume | null]>

export function createNode<Product = Tile>(
  terrain: TerrainRecord,
  parent: ChunkNode | null,
  level: number,
  x: number,
  z: number,
): ChunkNode<Product> {
  return {
    level,
    x,
    z,
    terrain,
    size: chunkSize(terrain.config.cellSize, level),
    parent,
    children: null,
    eid: null,
    tile: null,
    volume: null,
    land: null,
    requested: null,
    arrived: null,
    priority: 0,
    minY: Infinity,
    maxY: -Infinity,
    restsUntil: 0,
  }
}

export function nodeAt(terrain: TerrainRecord, level: number, x: number, z: number): ChunkNode | undefined {
  if (level >= terrain.rootLevel) return terrain.roots.get(squareKey(x, z))
  return nodeAt(terrain, level + 1, x >> 1, z >> 1)?.children?.[(z & 1) * 2 + (x & 1)]
}

/** Calls `visit` on `node` and all inside it, children first. */
export function forEachNode(node: ChunkNode<unknown>, visit: (node: ChunkNode<unknown>) => void): void {
  if (node.children) for (const child of node.children) forEachNode(child, visit)
  visit(node)
}

/** Whether some viewer uses a node's children in its place. Discs nest, so its parent is then split too. */
export function isSplit(node: ChunkNode): node is ChunkNode & { children: ChunkNode[] } {
  if (!node.children?.every((child) => child.tile)) return false
  for (const detail of node.terrain.details.values()) {
    if (distanceTo(node.x, node.z, node.size, detail) < detail.radii[node.level - 1]) return true
  }
  return false
}

/** A volume is active along with the level-0 chunk that it fits. */
export function isActive({ terrain, level, x, z }: Square & { terrain: TerrainRecord }): boolean {
  const node = nodeAt(terrain, level, x, z)
  return node !== undefined && !isSplit(node) && (!node.parent || isSplit(node.parent))
}
