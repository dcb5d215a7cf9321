import type { EntityId, World } from 'bitecs'
import { TerrainError } from '../config/errors.ts'
import type { Layer } from '../config/material.ts'
import { type MeshInput, type MeshValues, meshSchema } from '../config/mesh.ts'
import type { Model } from '../config/scatter.ts'
import { texturesInUse } from '../config/terrain.ts'
import { namedKeys, validatePatch } from '../config/validate.ts'
import { defineComponent } from './define.ts'
import { layerChecks, slopeLayerStore } from './slope-layer.ts'
import { terrainStore } from './terrain.ts'
import type { TerrainRecord } from './terrain-record.ts'

export interface MeshEntry {
  values: MeshValues
  geometry: Model
  /** Held as a record, because its id may pass to another entity. */
  terrain: TerrainRecord | null
}

export function checkTextures({ textures }: Pick<MeshValues, 'textures'>, layers: readonly Layer[] = []): void {
  texturesInUse({ textures, layers, biomes: [] })
}

export function ownLayers(world: World, eid: EntityId): readonly Layer[] | undefined {
  const entry = slopeLayerStore(world).entries.get(eid)
  return entry && 'own' in entry ? entry.own.layers : undefined
}

export const terrainOf = (world: World, { terrain }: MeshValues): TerrainRecord | null =>
  terrain === null ? null : terrainStore(world).get(terrain)

export const [
  /** The place and the look of an entity from `addMesh`. */
  TriplanarMesh,
  meshStore,
] = defineComponent<MeshEntry, MeshValues, MeshInput>({
  name: 'TriplanarMesh',
  view: (entry) => entry.values,
  update(entry, patch, world, eid) {
    if (!entry) throw new TerrainError('a mesh needs geometry; use addMesh(world, geometry, { entity })')
    const values = validatePatch(meshSchema, entry.values, patch, 'the mesh')
    const keys = namedKeys(patch, 'the mesh')
    if ('textures' in keys) checkTextures(values, ownLayers(world, eid))
    return { ...entry, values, terrain: 'terrain' in keys ? terrainOf(world, values) : entry.terrain }
  },
})

layerChecks.push((world, eid, layers) => {
  const mesh = meshStore(world).entries.get(eid)
  if (mesh) checkTextures(mesh.values, layers)
})
