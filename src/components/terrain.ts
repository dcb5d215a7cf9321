import { addComponent, type EntityId, type World } from 'bitecs'
import {
  machineOptions,
  patchConfig,
  type TerrainConfig,
  type TerrainInput,
  type TerrainOptions,
} from '../config/terrain.ts'
import { unloadChunks } from './chunk.ts'
import { defineComponent } from './define.ts'
import { SlopeLayer, slopeLayerStore } from './slope-layer.ts'
import { createRecord, reconfigure, type TerrainRecord } from './terrain-record.ts'
import { TriplanarMaterial, triplanarStore } from './triplanar-material.ts'

export const [
  /** A terrain's config, with defaults filled in. Removing it frees the chunks, the jobs and the GPU memory. */
  Terrain,
  terrainStore,
] = defineComponent<TerrainRecord, TerrainConfig, TerrainInput>({
  name: 'Terrain',
  view: (terrain) => terrain.config,
  update(terrain, patch, _, eid) {
    const config = patchConfig(terrain?.config, patch)
    if (!terrain) return Object.assign(createRecord(config, machineOptions()), { eid })
    reconfigure(terrain, config)
    return terrain
  },
  added(terrain, world, eid) {
    for (const store of [triplanarStore(world), slopeLayerStore(world)]) {
      const earlier = store.entries.get(eid)
      store.entries.set(eid, { terrain, square: null })
      if (earlier && 'own' in earlier) store.write(eid, earlier.own)
    }
    addComponent(world, eid, TriplanarMaterial)
    addComponent(world, eid, SlopeLayer)
  },
  removed(terrain, world) {
    terrain.isRemoved = true
    for (const node of [...terrain.roots.values(), ...terrain.volumes.values()]) unloadChunks(world, node)
    terrain.volumes.clear()
    terrain.roots.clear()
    terrain.ground = terrain.edits = null
    terrain.plots.clear()
    terrain.colliders.clear()
    terrain.pending.length = terrain.pendingPlots.length = terrain.pendingVolumes.length = 0
    for (const dispose of terrain.disposers) dispose()
    terrain.disposers.clear()
  },
})

/** Adds a terrain entity. `config` describes the world, and `options` how this machine builds it. */
export function addTerrain(world: World, config: TerrainInput = {}, options: TerrainOptions = {}): EntityId {
  return spawnTerrain(world, createRecord(patchConfig(undefined, config), machineOptions(options)))
}

export const spawnTerrain = (world: World, record: TerrainRecord): EntityId =>
  terrainStore(world).spawn((eid) => Object.assign(record, { eid }))
