import type { EntityId } from 'bitecs'
import type { LayerLists, Triplanar } from '../config/material.ts'
import { type MachineOptions, type TerrainConfig, texturesInUse } from '../config/terrain.ts'
import { sameData } from '../config/validate.ts'
import type { ViewerValues } from '../config/viewer.ts'
import { createLand, type Land } from '../land/land.ts'
import { recipeOf } from '../land/recipe.ts'
import type { Square, Tile } from '../land/tile.ts'

/** Material keys written on a chunk. They belong to its square, and outlast the entity. */
export interface Override extends Square {
  triplanar: Partial<Triplanar>
  lists: Partial<LayerLists>
}

/** A node of the quadtree. It has an entity from the moment that it has a tile. */
export interface ChunkNode extends Square {
  terrain: TerrainRecord
  size: number
  parent: ChunkNode | null
  /** All four, by quadrant, or none. */
  children: ChunkNode[] | null
  eid: EntityId | null
  tile: Tile | null
  /** The land that `tile` came from. */
  land: Land | null
  /** The land that a tile was last asked of, and the tile once it has come. */
  requested: Land | null
  arrived: Tile | null
  /** Lower goes first. */
  priority: number
  /** Of this chunk and all that have been loaded inside it. */
  minY: number
  maxY: number
  /** Some viewer uses its children in its place. */
  split: boolean
}

/** The discs of detail around one viewer. */
export interface Detail {
  /** The values that the discs were placed for. */
  viewer: ViewerValues | null
  x: number
  z: number
  isAboveGround: boolean
  /** The horizontal direction of view, or zero. */
  headingX: number
  headingZ: number
  /** For each level under the root, the radius that the viewer calls for. */
  wanted: Float64Array
  /** The radius in use. It moves a step a frame, and never covers a chunk that is not loaded. */
  radii: Float64Array
}

/** All that is known of one terrain. */
export interface TerrainRecord {
  eid: EntityId
  config: TerrainConfig
  options: MachineOptions
  land: Land
  overrides: Map<string, Override>
  /** Counts changes to anything that the look depends on. */
  revision: number
  /** The land that the loaded chunks show. It trails `land` until all can be replaced at once. */
  shown: Land
  rootLevel: number
  roots: Map<number, ChunkNode>
  details: Map<EntityId, Detail>
  /** The nodes that lack a tile of `land`, most urgent first. */
  pending: ChunkNode[]
  chunkCount: number
  /** Every viewer has all the detail that it calls for. */
  settled: boolean
  /** Why a chunk of `land` could not be generated. */
  failure: Error | null
  /** What to free when the terrain is removed. */
  disposers: Set<() => void>
}

export function createRecord(eid: EntityId, config: TerrainConfig, options: MachineOptions): TerrainRecord {
  const land = createLand(recipeOf(config))
  return {
    eid,
    config,
    options,
    land,
    overrides: new Map(),
    revision: 0,
    shown: land,
    rootLevel: 0,
    roots: new Map(),
    details: new Map(),
    pending: [],
    chunkCount: 0,
    settled: false,
    failure: null,
    disposers: new Set(),
  }
}

export const overrideLists = (overrides: Iterable<Override>): Partial<LayerLists>[] =>
  Array.from(overrides, (override) => override.lists)

export function reconfigure(terrain: TerrainRecord, config: TerrainConfig): void {
  texturesInUse(config, overrideLists(terrain.overrides.values()))
  const recipe = recipeOf(config)
  if (!sameData(recipe, terrain.land.recipe)) {
    terrain.land = createLand(recipe)
    terrain.failure = null
    terrain.settled = false
  }
  if (config.viewDistance !== terrain.config.viewDistance) terrain.settled = false
  terrain.config = config
  terrain.revision++
}

/** Roots lie within 2²⁵ chunks of the origin, so the key is exact. */
export const rootKey = (x: number, z: number): number => x * 2 ** 26 + z

/** Calls `visit` on `node` and all inside it, children first. */
export function forEachNode(node: ChunkNode, visit: (node: ChunkNode) => void): void {
  if (node.children) for (const child of node.children) forEachNode(child, visit)
  visit(node)
}

export const isActive = (node: ChunkNode): boolean => node.tile !== null && !node.split && (node.parent?.split ?? true)
