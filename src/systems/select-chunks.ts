import type { World } from 'bitecs'
import { addChunkEntity, unloadChunks } from '../components/chunk.ts'
import type { Detail } from '../components/discs.ts'
import { type ChunkNode, createNode } from '../components/quadtree.ts'
import type { TerrainRecord } from '../components/terrain-record.ts'
import { chunkSize, distanceTo, forEachSquareWithin, RANGE, rootLevelFor, rootReach } from '../land/detail.ts'
import { squareKey } from '../land/grid.ts'
import { dropVolumes } from './stream-volumes.ts'

/** Chunks load this far outside their disc, in chunks, so that they are there when it reaches them. */
const lead = (level: number): number => (level < 2 ? 0.75 : 0.25)
/** They unload this much farther out again, so that a wavering viewer rebuilds nothing. */
const HYSTERESIS = 0.5
const NONE: readonly ChunkNode[] = []

/** Another cell size or root level is another quadtree. */
export function fitTree(world: World, terrain: TerrainRecord): void {
  const { cellSize, viewDistance } = terrain.config
  const rootLevel = rootLevelFor(cellSize, viewDistance)
  if (rootLevel === terrain.rootLevel && cellSize === terrain.shown.recipe.cellSize) return
  for (const root of terrain.roots.values()) unloadChunks(world, root)
  dropVolumes(world, terrain)
  terrain.roots.clear()
  terrain.details.clear()
  terrain.rootLevel = rootLevel
  terrain.shown = terrain.land
  terrain.revision++
  terrain.tileRevision++
  terrain.lastReplaced = []
}

/** Coarse before fine, near before far, ahead before behind: the order in which the discs grow. */
function priorityOf(node: ChunkNode, details: readonly Detail[]): number {
  const { size, parent } = node
  let best = Infinity
  for (const detail of details) {
    const square = parent ?? node
    const distance = distanceTo(square.x, square.z, square.size, detail)
    const ahead =
      ((node.x + 0.5) * size - detail.x) * detail.headingX + ((node.z + 0.5) * size - detail.z) * detail.headingZ
    best = Math.min(best, distance / (RANGE * size) + (ahead < 0.5 * distance - size ? 0.25 : 0))
  }
  return parent ? best - node.level / 2 : best - 100
}

/** How far `node` lies outside the nearest disc of its children's level, in metres. */
function gapToChildDisc(node: ChunkNode, details: readonly Detail[]): number {
  let gap = Infinity
  for (let i = 0; i < details.length; i++) {
    gap = Math.min(gap, distanceTo(node.x, node.z, node.size, details[i]) - details[i].reach[node.level - 1])
  }
  return gap
}

function selectWithin(world: World, node: ChunkNode, details: readonly Detail[]): void {
  const { terrain, level } = node
  let slack = terrain.config.viewDistance
  if (node.land !== terrain.land) {
    node.priority = priorityOf(node, details)
    terrain.pending.push(node)
    slack = 0
  }
  if (node.tile && node.eid === null) addChunkEntity(world, node)

  if (level > 0) {
    const gap = gapToChildDisc(node, details) - (lead(level - 1) * node.size) / 2
    const leeway = (HYSTERESIS * node.size) / 2
    if (gap < 0) {
      node.children ??= [0, 1, 2, 3].map((q) =>
        createNode(terrain, node, level - 1, 2 * node.x + (q & 1), 2 * node.z + (q >> 1)),
      )
    } else if (gap > leeway && node.children) {
      for (const child of node.children) unloadChunks(world, child)
      node.children = null
    }
    slack = Math.min(slack, node.children ? leeway - gap : gap)
  }

  node.restsUntil = terrain.travel + slack
  for (const child of node.children ?? NONE) {
    if (child.restsUntil <= terrain.travel) selectWithin(world, child, details)
    node.restsUntil = Math.min(node.restsUntil, child.restsUntil)
  }
}

function selectRoots(world: World, terrain: TerrainRecord, details: readonly Detail[]): void {
  const { roots, rootLevel } = terrain
  const size = chunkSize(terrain.config.cellSize, rootLevel)
  // Roots load a little earlier than they must, and the list then holds for that much travel.
  const slack = Math.min(size / 64, terrain.config.viewDistance)
  const reach =
    rootReach(terrain.config.cellSize, terrain.config.viewDistance) + (lead(rootLevel - 1) * size) / 2 + slack
  terrain.rootsRestUntil = terrain.travel + slack
  for (const [key, root] of roots) {
    if (details.some((detail) => distanceTo(root.x, root.z, size, detail) < reach + (HYSTERESIS * size) / 2)) continue
    unloadChunks(world, root)
    roots.delete(key)
  }
  for (const detail of details) {
    forEachSquareWithin(detail, reach, size, (x, z) => {
      if (!roots.has(squareKey(x, z))) roots.set(squareKey(x, z), createNode(terrain, null, rootLevel, x, z))
    })
  }
}

/** Grows and prunes the quadtree to fit the discs, and lists the nodes that need a tile. */
export function selectChunks(world: World, terrain: TerrainRecord): void {
  const details = [...terrain.details.values()]
  if (terrain.rootsRestUntil <= terrain.travel) selectRoots(world, terrain, details)
  terrain.pending.length = 0
  for (const root of terrain.roots.values()) if (root.restsUntil <= terrain.travel) selectWithin(world, root, details)
  terrain.pending.sort((a, b) => a.priority - b.priority)
}
