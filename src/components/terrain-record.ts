import type { EntityId } from 'bitecs'
import { refuse } from '../config/errors.ts'
import type { Layer, LayerLists, Triplanar } from '../config/material.ts'
import { allLayersOf, type MachineOptions, type TerrainConfig, texturesInUse } from '../config/terrain.ts'
import { sameData } from '../config/validate.ts'
import type { ViewerValues } from '../config/viewer.ts'
import type { Collider } from '../land/collider.ts'
import { chunkSize, distanceTo } from '../land/detail.ts'
import { squareKey } from '../land/grid.ts'
import { GroundCache } from '../land/ground-cache.ts'
import { createLand, type Land } from '../land/land.ts'
import type { OverlaySource } from '../land/overlay.ts'
import { recipeOf } from '../land/recipe.ts'
import { type Planting, plantingsOf } from '../land/scatter/plan.ts'
import type { PlotSquare, Stand } from '../land/scatter/plot.ts'
import type { Square, Tile } from '../land/tile.ts'
import type { Volume } from '../land/volume/volume.ts'

/** Material keys written on a chunk. They belong to its square, and outlast the entity. */
export interface Override extends Square {
  triplanar: Partial<Triplanar>
  lists: Partial<LayerLists>
}

/** Something for a worker to build. A result is taken only if the job still asks for the source that it came from. */
export interface Job<Source extends object = object, Product = unknown> {
  requested: Source | null
  arrived: Product | null
  /** Lower goes first. */
  priority: number
}

/** What scatter is placed from. It is another object whenever any of that changes. */
export interface Sowing {
  land: Land
  plantings: readonly Planting[]
  /** For each size of plot, the farthest distance of its rules. */
  reaches: ReadonlyMap<number, number>
}

/** A square of scatter. */
export interface Plot extends PlotSquare, Job<Sowing, Stand[]> {
  /** What `stands` came from. */
  sowing: Sowing | null
  stands: Stand[]
  /** An edit has reached it since it was last ordered. */
  isEdited: boolean
  /** From 0 to 1, after it first arrives. */
  growth: number
}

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

/** The discs of detail around one viewer. */
export interface Detail {
  /** The values that the discs were placed for. */
  viewer: ViewerValues | null
  x: number
  z: number
  /** Above the ground. For an orthographic viewer, the height from which a perspective one would see as much. */
  altitude: number
  /** The height of the ground at the centre. */
  ground: number
  /** It has not yet had all that it calls for. */
  isNew: boolean
  isAboveGround: boolean
  isOrthographic: boolean
  /** The horizontal direction of view, or zero. */
  headingX: number
  headingZ: number
  /** For each level under the root, the radius that the viewer calls for. */
  wanted: Float64Array
  /** The radius in use. It moves a step a frame, and never covers a chunk that is not loaded. */
  radii: Float64Array
  /** The radius to load for. It is negative where the viewer is too high for a level. */
  reach: Float64Array
  /** Volumes show within this radius, and close toward its rim. */
  volumeRadius: number
}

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
  /** Of `land`. It is made by the first query. */
  ground: GroundCache | null
  overrides: Map<string, Override>
  /** No override is on a coarser level than this. */
  overrideLevel: number
  /** Counts changes to anything that the look depends on. */
  revision: number
  /** The land that the loaded chunks show. It trails `land` until all can be replaced at once. */
  shown: Land
  /** Counts the times that loaded chunks were given other tiles. */
  tileRevision: number
  /** The chunks that got them the last time. */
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
  /** By size. */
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

function sowingOf(land: Land, plantings: readonly Planting[]): Sowing {
  const reaches = new Map<number, number>()
  for (const { plotSize, distance } of plantings) reaches.set(plotSize, Math.max(distance, reaches.get(plotSize) ?? 0))
  return { land, plantings, reaches }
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

/** The layer in each channel of paint. Where the config has lost its name, the first layer stands in. */
export const paintedLayers = (names: readonly string[] = [], config: TerrainConfig): Layer[] =>
  names.map((painted) => allLayersOf(config).find(({ name }) => name === painted) ?? config.layers[0])

/** The textures that a terrain would draw with. It refuses unknown ones, and too many. */
export const texturesOf = (
  terrain: TerrainRecord,
  config = terrain.config,
  overrides = terrain.overrides.values() as Iterable<Override>,
  paintNames = terrain.edits?.layer.paintNames,
): string[] =>
  texturesInUse(
    config,
    Array.from(overrides, ({ lists }) => lists),
    paintedLayers(paintNames, config),
  )

export function groundCacheOf(terrain: TerrainRecord): GroundCache {
  terrain.ground ??= new GroundCache(terrain.land, terrain.edits?.layer)
  return terrain.ground
}

export const pendingCount = ({ pending, pendingVolumes, pendingPlots }: TerrainRecord): number =>
  pending.length + pendingVolumes.length + pendingPlots.length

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

export function createDetail(rootLevel: number): Detail {
  const [wanted, radii, reach] = [0, 1, 2].map(() => new Float64Array(rootLevel))
  return {
    viewer: null,
    x: 0,
    z: 0,
    altitude: 0,
    ground: 0,
    isNew: true,
    isAboveGround: true,
    isOrthographic: false,
    headingX: 0,
    headingZ: 0,
    wanted,
    radii,
    reach,
    volumeRadius: 0,
  }
}
