import type { EntityId } from 'bitecs'
import { refuse } from '../config/errors.ts'
import type { MachineOptions, TerrainConfig } from '../config/terrain.ts'
import { sameData } from '../config/validate.ts'
import type { Collider } from '../land/collider.ts'
import { GroundCache } from '../land/ground-cache.ts'
import { createLand, type Land } from '../land/land.ts'
import type { OverlaySource } from '../land/overlay.ts'
import { recipeOf } from '../land/recipe.ts'
import { plantingsOf } from '../land/scatter/plan.ts'
import type { Square, Tile } from '../land/tile.ts'
import type { Detail } from './discs.ts'
import { type MaterialKeys, texturesOf } from './material-source.ts'
import { type Plot, type Sowing, sowingOf } from './plots.ts'
import type { ChunkNode, VolumeNode } from './quadtree.ts'

/** What a terrain needs of its edits. */
export interface Edits {
  layer: OverlaySource & { paintNames: readonly string[] }
  isEmpty: boolean
  /** A tile of the unedited land, with the edits laid over it. */
  reshape(square: Square, tile: Tile): Tile
  /** Brings the tiles of loaded chunks up to date, and returns those chunks that changed. */
  reshapeLoaded(): ChunkNode[]
}

/** All that is known of one terrain. */
export interface TerrainRecord {
  eid: EntityId
  /** An observer or `onError` may remove it in the middle of a pass. */
  isRemoved: boolean
  config: TerrainConfig
  options: MachineOptions
  land: Land
  edits: Edits | null
  /** The cache of `land`, which the first query makes. */
  ground: GroundCache | null
  /** Material keys written on chunks. They belong to the square, and outlast its entity. */
  overrides: Map<string, Square & MaterialKeys>
  /** No override is on a coarser level than this. */
  overrideLevel: number
  /** Counts changes to anything that the look depends on. */
  revision: number
  /** The land that the loaded chunks show. It trails `land` until all can be replaced at once. */
  shown: Land
  /** Counts the times that loaded chunks were given other tiles. */
  tileRevision: number
  /** The chunks that got them the last time, or none where all did. */
  lastReplaced: readonly Square[]
  rootLevel: number
  roots: Map<number, ChunkNode>
  /** No root comes or goes before `travel` reaches this. */
  rootsRestUntil: number
  details: Map<EntityId, Detail>
  /** The nodes that lack a tile of `land`, most urgent first. */
  pending: ChunkNode[]
  chunkCount: number
  /** No rim of any disc has moved farther than this in all, in metres. Other changes add enough to wake every node. */
  travel: number
  /** Counts the passes that had anything to do. */
  passes: number
  /** Every viewer has all the detail that it calls for. */
  settled: boolean
  /** Why a chunk of `land` could not be generated. */
  failure: Error | null
  sowing: Sowing
  /** The sowing that `pendingPlots` was listed for. */
  listedSowing: Sowing | null
  /** By size. No plot of a size comes or goes before `travel` reaches `restsUntil`. */
  plots: Map<number, { restsUntil: number; byKey: Map<number, Plot> }>
  /** Those still to build or to grow, most urgent first. */
  pendingPlots: Plot[]
  /** Counts the plots that have come, gone or finished growing. */
  plotRevision: number
  volumes: Map<number, VolumeNode>
  /** Those still to build, most urgent first. */
  pendingVolumes: VolumeNode[]
  /** The squares of those that an edit has reached since the last pass. */
  editedVolumes: Set<number>
  /** No volume comes or goes before `travel` reaches this. */
  volumesRestUntil: number
  /** Counts the volumes that have come, gone or changed. */
  volumeRevision: number
  colliders: Map<number, Collider>
  /** What to free when the terrain is removed. */
  disposers: Set<() => void>
}

/** It throws for land that cannot be built, so it comes before its entity does. */
export function createRecord(config: TerrainConfig, options: MachineOptions): TerrainRecord {
  const land = createLand(recipeOf(config))
  return {
    eid: -1,
    isRemoved: false,
    config,
    options,
    land,
    edits: null,
    ground: null,
    overrides: new Map(),
    overrideLevel: -1,
    revision: 0,
    shown: land,
    tileRevision: 0,
    lastReplaced: [],
    rootLevel: 0,
    rootsRestUntil: 0,
    roots: new Map(),
    details: new Map(),
    pending: [],
    chunkCount: 0,
    travel: 0,
    passes: 0,
    settled: false,
    failure: null,
    sowing: sowingOf(land, plantingsOf(config)),
    listedSowing: null,
    plots: new Map(),
    pendingPlots: [],
    plotRevision: 0,
    volumes: new Map(),
    pendingVolumes: [],
    editedVolumes: new Set(),
    volumesRestUntil: 0,
    volumeRevision: 0,
    colliders: new Map(),
    disposers: new Set(),
  }
}

export function groundCacheOf(terrain: TerrainRecord): GroundCache {
  terrain.ground ??= new GroundCache(terrain.land, terrain.edits?.layer)
  return terrain.ground
}

export const pendingCount = ({ pending, pendingVolumes, pendingPlots }: TerrainRecord): number =>
  pending.length + pendingVolumes.length + pendingPlots.length

/** Whether there are caves, digs or fills anywhere. */
export const hasVolumes = ({ edits }: TerrainRecord, land: Land): boolean =>
  land.caves.length > 0 || Boolean(edits?.layer.carved)

/** Makes the next pass look at every node. */
export function unsettle(terrain: TerrainRecord): void {
  terrain.settled = false
  terrain.travel += terrain.config.viewDistance + 1
}

export function reconfigure(terrain: TerrainRecord, config: TerrainConfig): void {
  texturesOf(terrain, config)
  if (terrain.edits && config.cellSize !== terrain.config.cellSize) {
    if (!terrain.edits.isEmpty)
      refuse(
        'cellSize',
        config.cellSize,
        `the terrain has edits, made for ${terrain.config.cellSize}; add another terrain`,
      )
    terrain.edits = null
  }
  const recipe = recipeOf(config)
  if (!sameData(recipe, terrain.land.recipe)) {
    terrain.land = createLand(recipe)
    terrain.ground = terrain.failure = null
    terrain.colliders.clear()
  }
  const plantings = plantingsOf(config)
  if (terrain.sowing.land !== terrain.land || !sameData(plantings, terrain.sowing.plantings)) {
    terrain.sowing = sowingOf(terrain.land, plantings)
    unsettle(terrain)
  }
  if (config.viewDistance !== terrain.config.viewDistance) unsettle(terrain)
  terrain.config = config
  terrain.revision++
}
