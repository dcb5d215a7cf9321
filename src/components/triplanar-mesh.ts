import { type EntityId, removeComponent, type World } from 'bitecs'
import { refuse, TerrainError } from '../config/errors.ts'
import type { Layer } from '../config/material.ts'
import { type MeshInput, type MeshValues, meshSchema } from '../config/mesh.ts'
import type { Model } from '../config/scatter.ts'
import { namedKeys, validatePatch } from '../config/validate.ts'
import { defineComponent } from './define.ts'
import { checkMaskNames, checkTextureCount, checkTextureNames } from './mesh-checks.ts'
import { layerChecks, slopeLayerStore } from './slope-layer.ts'
import { terrainStore } from './terrain.ts'
import type { TerrainRecord } from './terrain-record.ts'
import { triplanarStore } from './triplanar-material.ts'

export interface MeshEntry {
  values: MeshValues
  geometry: Model
  /** Held as a record, because its id may pass to another entity. */
  terrain: TerrainRecord | null
}

/** The material entries that `addMesh` filled with defaults. Any write replaces an entry. */
export const defaulted = new WeakSet<object>()

export function ownLayers(world: World, eid: EntityId): readonly Layer[] | undefined {
  const entry = slopeLayerStore(world).entries.get(eid)
  return entry && 'own' in entry && !defaulted.has(entry) ? entry.own.layers : undefined
}

export const terrainOf = (world: World, { terrain }: MeshValues): TerrainRecord | null =>
  terrain === null ? null : terrainStore(world).get(terrain)

const valuesOf = ({ values, terrain }: MeshEntry): MeshValues =>
  terrain?.isRemoved ? Object.freeze({ ...values, terrain: null }) : values

/** Defaults give way to a terrain's layers and projection. */
export function dropDefaults(world: World, eid: EntityId): void {
  for (const { entries, component } of [slopeLayerStore(world), triplanarStore(world)]) {
    if (defaulted.has(entries.get(eid) as object)) removeComponent(world, eid, component)
  }
}

function updateMesh(entry: MeshEntry | undefined, patch: unknown, world: World, eid: EntityId): MeshEntry {
  if (!entry) throw new TerrainError('a mesh needs geometry; use addMesh(world, geometry, { entity })')
  const values = validatePatch(meshSchema, valuesOf(entry), patch, 'the mesh')
  const keys = namedKeys(patch, 'the mesh')
  const terrain = terrainOf(world, values)
  if (keys.masks) checkMaskNames(values, ownLayers(world, eid), terrain)
  if (keys.textures) {
    checkTextureNames(values, ownLayers(world, eid))
    checkTextureCount(world, meshStore(world).entries, eid, values)
  }
  if (terrain) dropDefaults(world, eid)
  return { ...entry, values, terrain }
}

export const [
  /** The place and the look of an entity from `addMesh`. */
  TriplanarMesh,
  meshStore,
] = defineComponent<MeshEntry, MeshValues, MeshInput>({ name: 'TriplanarMesh', view: valuesOf, update: updateMesh })

layerChecks.push((world, eid, { layers, biomes = {} }) => {
  const mesh = meshStore(world).entries.get(eid)
  if (!mesh) return
  if (Object.keys(biomes).length > 0) refuse('biomes', biomes, 'a mesh has biomes only from its terrain')
  checkTextureNames(mesh.values, layers)
})
