import type { LayerLists, Triplanar } from '../config/material.ts'
import { checkBiomeNames, layerListsOf } from '../config/terrain.ts'
import { freeze } from '../config/validate.ts'
import type { Square } from '../land/tile.ts'
import { type MaterialKeys, type MaterialSource, texturesOf } from './material-source.ts'
import type { TerrainRecord } from './terrain-record.ts'

export const NO_OVERRIDE: MaterialKeys = freeze({ triplanar: {}, lists: {} })

export const keyOf = ({ level, x, z }: Square): string => `${level}/${x}/${z}`

export const ownOverride = (terrain: TerrainRecord, square: Square): MaterialKeys =>
  terrain.overrides.get(keyOf(square)) ?? NO_OVERRIDE

/** What a square's own override and those of the coarser squares around it add up to. The finer wins. */
export function inheritedOverride(terrain: TerrainRecord, { level, x, z }: Square): MaterialKeys {
  if (terrain.overrides.size === 0 || level > terrain.overrideLevel) return NO_OVERRIDE
  const outer = inheritedOverride(terrain, { level: level + 1, x: x >> 1, z: z >> 1 })
  const own = ownOverride(terrain, { level, x, z })
  if (own === NO_OVERRIDE) return outer
  return {
    triplanar: { ...outer.triplanar, ...own.triplanar },
    // A list for all biomes also replaces the coarser squares' lists by biome.
    lists: own.lists.layers ? own.lists : { ...outer.lists, ...own.lists },
  }
}

export function setOverride(terrain: TerrainRecord, { level, x, z }: Square, keys: MaterialKeys): void {
  const override = { level, x, z, ...keys }
  if (keys.lists !== ownOverride(terrain, override).lists) {
    checkBiomeNames(keys.lists, terrain.config)
    const others = [...terrain.overrides].flatMap(([key, other]) => (key === keyOf(override) ? [] : [other]))
    texturesOf(terrain, terrain.config, [...others, override])
  }
  if (Object.keys({ ...keys.triplanar, ...keys.lists }).length > 0) terrain.overrides.set(keyOf(override), override)
  else terrain.overrides.delete(keyOf(override))
  terrain.overrideLevel = Math.max(terrain.overrideLevel, level)
  terrain.revision++
}

/** A chunk's value beats its biome's, which beats the terrain's. */
export function triplanarUnder({ config }: MaterialSource, { triplanar }: MaterialKeys, biome?: string): Triplanar {
  const ofBiome = config.biomes.find(({ name }) => name === biome)?.triplanar
  return Object.freeze({ ...config.triplanar, ...ofBiome, ...triplanar })
}

export function listsUnder({ config }: MaterialSource, { lists }: MaterialKeys): LayerLists {
  const base = lists.layers ? { layers: lists.layers, biomes: {} } : layerListsOf(config)
  return freeze({ layers: base.layers, biomes: { ...base.biomes, ...lists.biomes } })
}

export const layersFor = (lists: LayerLists, biome: string | undefined): LayerLists['layers'] =>
  biome !== undefined && Object.hasOwn(lists.biomes, biome) ? lists.biomes[biome] : lists.layers
