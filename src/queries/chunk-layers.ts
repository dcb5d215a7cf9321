import { type MaterialKeys, paintedLayers } from '../components/material-source.ts'
import { inheritedOverride, layersFor, listsUnder, NO_OVERRIDE } from '../components/overrides.ts'
import type { TerrainRecord } from '../components/terrain-record.ts'
import type { Layer } from '../config/material.ts'

interface ChunkLayers {
  /** One for each biome. */
  lists: (readonly Layer[])[]
  /** Of all the layers in `lists`. */
  names: string[]
  /** The layer in each channel of paint. */
  painted: Layer[]
}

interface Cache {
  revision: number
  /** Where no override applies. */
  plain: ChunkLayers
  slots: Map<number, { x: number; z: number; layers: ChunkLayers }>
}

/** Chunks wrap around a square this many to a side, which bounds the cache. */
const RING = 32

const caches = new WeakMap<TerrainRecord, Cache>()

function layersUnder(terrain: TerrainRecord, override: MaterialKeys): ChunkLayers {
  const all = listsUnder(terrain, override)
  const { biomes } = terrain.config
  const lists = biomes.length > 0 ? biomes.map(({ name }) => layersFor(all, name)) : [all.layers]
  const painted = paintedLayers(terrain.edits?.layer.paintNames, terrain.config)
  return { lists, painted, names: [...new Set(lists.flat().map(({ name }) => name))] }
}

/** The layers of the level-0 chunk at indices `x` and `z`. Only a first visit after a change allocates. */
export function layersOfChunk(terrain: TerrainRecord, x: number, z: number): ChunkLayers {
  let cache = caches.get(terrain)
  if (cache?.revision !== terrain.revision) {
    cache = { revision: terrain.revision, plain: layersUnder(terrain, NO_OVERRIDE), slots: new Map() }
    caches.set(terrain, cache)
  }
  if (terrain.overrides.size === 0) return cache.plain

  const slot = (z & (RING - 1)) * RING + (x & (RING - 1))
  const known = cache.slots.get(slot)
  if (known?.x === x && known.z === z) return known.layers
  const override = inheritedOverride(terrain, { level: 0, x, z })
  const layers = override === NO_OVERRIDE ? cache.plain : layersUnder(terrain, override)
  cache.slots.set(slot, { x, z, layers })
  return layers
}
