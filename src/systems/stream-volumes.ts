import type { World } from 'bitecs'
import { addChunkEntity, chunkStore, unloadChunks } from '../components/chunk.ts'
import type { Detail } from '../components/discs.ts'
import { createNode, nodeAt, type VolumeNode } from '../components/quadtree.ts'
import { groundCacheOf, hasVolumes, type TerrainRecord } from '../components/terrain-record.ts'
import { chunkSize, distanceTo, forEachSquareWithin, RANGE, VOLUME_RANGE } from '../land/detail.ts'
import { squareKey } from '../land/grid.ts'
import { mayHaveVolume, type Volume } from '../land/volume/volume.ts'
import { reportFailure } from './report-failure.ts'

/** Volumes load this many chunks beyond their range, and unload at twice that. */
const LEAD = 0.75
/** How far the rim moves in one pass, as a share of the range. */
const STEP = 0.04

/** Over the ground, or over the highest dig or fill if that is less. */
const heightOf = ({ edits }: TerrainRecord, { altitude, ground }: Detail): number =>
  Math.min(altitude, ground + altitude - (edits?.layer.carved?.max ?? -Infinity))

function rangeAround(terrain: TerrainRecord, detail: Detail): number {
  const range = VOLUME_RANGE * chunkSize(terrain.config.cellSize, 0)
  const above = detail.isOrthographic ? detail.altitude / 2 : Math.max(0, heightOf(terrain, detail))
  return Math.sqrt(Math.max(0, range * range - above * above))
}

function listVolumes(world: World, terrain: TerrainRecord): void {
  const { volumes, land, config, edits } = terrain
  const size = chunkSize(config.cellSize, 0)
  // However short the view, every active level-0 chunk has its volume.
  const reach = Math.min(VOLUME_RANGE * size, Math.max(config.viewDistance, (RANGE + 2) * size)) + LEAD * size
  const details = [...terrain.details.values()].filter((detail) => heightOf(terrain, detail) < 2 * VOLUME_RANGE * size)
  terrain.volumesRestUntil = terrain.travel + Math.min((LEAD * size) / 2, config.viewDistance)
  for (const [key, node] of volumes) {
    if (details.some((detail) => distanceTo(node.x, node.z, size, detail) < reach + LEAD * size)) {
      if (node.volume && node.eid === null) addChunkEntity(world, node)
      continue
    }
    unloadChunks(world, node)
    volumes.delete(key)
    terrain.volumeRevision++
  }
  for (const detail of details) {
    forEachSquareWithin(detail, reach, size, (x, z, priority) => {
      if (volumes.has(squareKey(x, z)) || !mayHaveVolume(land, edits?.layer, x, z)) return
      const node: VolumeNode = Object.assign(createNode<[Volume | null]>(terrain, null, 0, x, z), { priority })
      volumes.set(squareKey(x, z), node)
      terrain.pendingVolumes.push(node)
    })
  }
  terrain.pendingVolumes = terrain.pendingVolumes
    .filter((node) => volumes.get(squareKey(node.x, node.z)) === node)
    .sort((a, b) => a.priority - b.priority)
}

function takeVolume(world: World, node: VolumeNode, volume: Volume | null): void {
  const { terrain } = node
  if (terrain.isRemoved) return
  if (!volume) unloadChunks(world, node)
  if (volume || node.volume) terrain.volumeRevision++
  Object.assign(node, {
    volume,
    land: terrain.land,
    requested: terrain.land,
    arrived: null,
    minY: volume?.minY,
    maxY: volume?.maxY,
  })
  if (node.eid !== null) chunkStore(world).announce(node.eid)
  else if (volume) addChunkEntity(world, node)
}

/** Here and now, so that they change in the same pass as each other and as the height grid. */
function rebuildEdited(world: World, terrain: TerrainRecord): void {
  for (const key of terrain.editedVolumes) {
    const node = terrain.volumes.get(key)
    if (!node) continue
    const before = node.volume?.holes
    let volume: Volume | null
    try {
      volume = groundCacheOf(terrain).volumes.at(node.x, node.z)
    } catch (error) {
      reportFailure(terrain, error)
      continue
    }
    takeVolume(world, node, volume)
    // The grid's own mesh may have other holes now.
    const eid = nodeAt(terrain, 0, node.x, node.z)?.eid ?? null
    if (eid !== null && (before || volume?.holes)) chunkStore(world).announce(eid)
  }
}

/** Keeps a node for each square near a viewer that can have a volume, and lists those to build. */
export function selectVolumes(world: World, terrain: TerrainRecord): void {
  const { land, shown, editedVolumes } = terrain
  if (land !== shown) terrain.pendingVolumes = []
  else if (hasVolumes(terrain, land)) {
    if (editedVolumes.size > 0 || terrain.volumesRestUntil <= terrain.travel) listVolumes(world, terrain)
    rebuildEdited(world, terrain)
  }
  editedVolumes.clear()
}

/** Volumes fit the ground that they were built for, so they go when other ground is shown. */
export function dropVolumes(world: World, terrain: TerrainRecord): void {
  for (const node of terrain.volumes.values()) unloadChunks(world, node)
  for (const detail of terrain.details.values()) detail.volumeRadius = 0
  terrain.volumes.clear()
  terrain.pendingVolumes = []
  terrain.volumesRestUntil = 0
  terrain.volumeRevision++
}

export function commitVolumes(world: World, terrain: TerrainRecord): void {
  if (terrain.pendingVolumes.length === 0) return
  for (const node of terrain.pendingVolumes) if (node.arrived && !node.land) takeVolume(world, node, node.arrived[0])
  terrain.pendingVolumes = terrain.pendingVolumes.filter((node) => !node.land)
}

/** Moves a viewer's rim of volumes a step, over loaded ones only. True once it is where it should be. */
export function growVolumes(terrain: TerrainRecord, detail: Detail): boolean {
  const { land, config, volumes } = terrain
  const size = chunkSize(config.cellSize, 0)
  const wanted = Math.min(rangeAround(terrain, detail), config.viewDistance)
  const hasAny = hasVolumes(terrain, land)
  let radius = hasAny ? Math.min(wanted, detail.volumeRadius + STEP * VOLUME_RANGE * size) : wanted
  // A volume reaches a little way into its neighbours.
  for (const { x, z } of terrain.pendingVolumes)
    radius = Math.min(radius, distanceTo(x, z, size, detail) - config.cellSize)
  const isListed = !hasAny || terrain.volumesRestUntil > terrain.travel
  detail.volumeRadius = isListed || volumes.size > 0 ? Math.max(0, radius) : 0
  return detail.volumeRadius === wanted
}
