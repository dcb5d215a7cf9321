import type { EntityId, World } from 'bitecs'
import { defaultLayers } from '../config/default-world.ts'
import { oneOf, refuse } from '../config/errors.ts'
import { type Layer, type LayerInput, type LayerLists, slopeLayer } from '../config/material.ts'
import { checkBiomeNames, layerListsOf, patchConfig } from '../config/terrain.ts'
import { isPlainObject, namedKeys, validate, validatePatch } from '../config/validate.ts'
import { defineComponent } from './define.ts'
import { type Clearable, type MaterialEntry, overrideOf, withoutCleared } from './material-owner.ts'
import { layersFor, listsUnder, ownOverride, setOverride } from './overrides.ts'
import { reconfigure, type TerrainRecord } from './terrain-record.ts'

const name = 'SlopeLayer'

/** Other components refuse here the layers that their entity could not draw. */
export const layerChecks: ((world: World, eid: EntityId, lists: LayerLists) => void)[] = []

function writeTerrainLists(terrain: TerrainRecord, patch: unknown): void {
  const { config } = terrain
  const lists = validate(slopeLayer, withoutCleared(layerListsOf(config), patch, name), name)
  checkBiomeNames(lists, config)
  const byBiome = new Map(Object.entries(lists.biomes ?? {}))
  const biomes = config.biomes.map((biome) => ({ ...biome, layers: byBiome.get(biome.name) }))
  reconfigure(terrain, patchConfig(config, { layers: lists.layers ?? defaultLayers, biomes }))
}

export const [
  /** The ordered rules that choose textures. On a chunk it overrides the terrain's, as `TriplanarMaterial` does. */
  SlopeLayer,
  slopeLayerStore,
] = defineComponent<MaterialEntry<LayerLists>, LayerLists, Clearable<LayerLists<LayerInput>>>({
  name,
  view: (entry) => ('own' in entry ? entry.own : listsUnder(entry.terrain, overrideOf(entry))),
  update(entry, patch, world, eid) {
    if (!entry || 'own' in entry) {
      const current = entry?.own ?? { layers: defaultLayers, biomes: {} }
      const own = validatePatch(slopeLayer, current, patch, name) as LayerLists
      for (const check of layerChecks) check(world, eid, own)
      return { own }
    }
    const { terrain, square } = entry
    if (square) {
      const { triplanar, lists } = ownOverride(terrain, square)
      // A list for all biomes replaces the square's lists by biome, as it does those that it inherits.
      const kept = 'layers' in namedKeys(patch, name) ? {} : lists
      setOverride(terrain, square, { triplanar, lists: validate(slopeLayer, withoutCleared(kept, patch, name), name) })
    } else {
      writeTerrainLists(terrain, patch)
    }
    return entry
  },
})

/** Ranges merge key by key, and `null` removes a key. */
export type LayerPatch = {
  [K in keyof LayerInput]?: NonNullable<LayerInput[K]> extends object
    ? Clearable<NonNullable<LayerInput[K]>> | null
    : LayerInput[K] | null
}

function merged(current: object, patch: unknown): Record<string, unknown> {
  const entries = Object.entries(namedKeys(patch, 'the patch')).map(([key, value]) => {
    const inner: unknown = Reflect.get(current, key)
    return [key, isPlainObject(value) ? merged(inner ?? {}, value) : value]
  })
  return withoutCleared(current, Object.fromEntries(entries), 'the patch')
}

/** Merges `patch` into every layer called `layerName` on a terrain or a chunk, or only into that of one biome. */
export function setLayer(
  world: World,
  eid: EntityId,
  layerName: string,
  patch: LayerPatch,
  { biome }: { biome?: string } = {},
): void {
  const store = slopeLayerStore(world)
  const lists = store.read(eid)
  const biomes = { ...lists.biomes, ...(biome !== undefined && { [biome]: layersFor(lists, biome) }) }
  const searched = biome === undefined ? [lists.layers, ...Object.values(biomes)] : [biomes[biome]]
  const names = new Set(searched.flat().map((layer) => layer.name))
  if (!names.has(layerName)) refuse('the layer name', layerName, oneOf(names))

  const patched = (layers: readonly Layer[]): object[] =>
    layers.map((layer) => (layer.name === layerName ? merged(layer, patch) : layer))
  const byBiome = Object.entries(biomes).map(([key, layers]) => [
    key,
    (biome ?? key) === key ? patched(layers) : layers,
  ])
  store.write(eid, {
    layers: biome === undefined ? patched(lists.layers) : undefined,
    biomes: Object.fromEntries(byBiome),
  })
}
