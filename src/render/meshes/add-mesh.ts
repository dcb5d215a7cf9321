import { addEntity, type EntityId, entityExists, type World } from 'bitecs'
import { chunkStore } from '../../components/chunk.ts'
import { checkMaskNames, checkTextureCount, checkTextureNames } from '../../components/mesh-checks.ts'
import { slopeLayerStore } from '../../components/slope-layer.ts'
import { terrainStore } from '../../components/terrain.ts'
import { triplanarStore } from '../../components/triplanar-material.ts'
import { defaulted, dropDefaults, meshStore, ownLayers, terrainOf } from '../../components/triplanar-mesh.ts'
import { refuse } from '../../config/errors.ts'
import { type MeshOptions, meshOptions } from '../../config/mesh.ts'
import { type Model, model } from '../../config/scatter.ts'
import { namedKeys, validate } from '../../config/validate.ts'
import { optionalCode } from '../renderer.ts'
import { MeshPass } from './mesh-pass.ts'

/** Flat lists of triples, as three.js and glTF loaders have them. */
export interface MeshGeometry {
  positions: ArrayLike<number>
  indices?: ArrayLike<number>
  normals?: ArrayLike<number>
  colors?: ArrayLike<number>
}

const copies = new WeakMap<object, Model[]>()
/** Geometries that share their positions and differ in the rest. */
const MAX_VARIANTS = 16

function sameNumbers(given: unknown, copy: readonly number[] | undefined): boolean {
  const numbers = Object(given)
  if (!copy || numbers.length !== copy.length) return given === copy
  for (let i = 0; i < copy.length; i++) if (numbers[i] !== copy[i]) return false
  return true
}

/** The same arrays, while unchanged, give the same copy. That is what lets their meshes share a draw. */
function copyOf(geometry: MeshGeometry): Model {
  const given = namedKeys(geometry, 'the geometry')
  const known = copies.get(geometry.positions) ?? []
  const found = known.find((copy) =>
    Object.keys({ ...given, ...copy }).every((key) => sameNumbers(given[key], copy[key as keyof Model])),
  )
  if (found) return found
  const copy = validate(model, given, 'the geometry')
  copies.set(geometry.positions, [copy, ...known].slice(0, MAX_VARIANTS))
  return copy
}

function checkEntity(world: World, eid: EntityId): void {
  if (entityExists(world, eid) && !terrainStore(world).entries.has(eid) && !chunkStore(world).entries.has(eid)) return
  refuse('entity', eid, 'use one of this world that is not a terrain or a chunk')
}

/** Adds an entity that is textured with no UVs, by the terrain's shader. */
export function addMesh(world: World, geometry: MeshGeometry, options: MeshOptions = {}): EntityId {
  const store = meshStore(world)
  const { entity, triplanar, layers, ...values } = validate(meshOptions, options, 'the options')
  const entry = { values: Object.freeze(values), geometry: copyOf(geometry), terrain: terrainOf(world, values) }
  if (entity !== undefined) checkEntity(world, entity)
  const own = layers ?? (entity === undefined ? undefined : ownLayers(world, entity))
  checkTextureNames(values, own)
  checkMaskNames(values, own, entry.terrain)
  checkTextureCount(world, store.entries, entity, values)

  optionalCode.MeshPass = MeshPass
  const eid = entity ?? addEntity(world)
  store.entries.set(eid, entry)
  if (entry.terrain) dropDefaults(world, eid)
  for (const [materials, patch] of [
    [triplanarStore(world), triplanar],
    [slopeLayerStore(world), layers && { layers }],
  ] as const) {
    if (!patch && (entry.terrain || materials.entries.has(eid))) continue
    materials.write(eid, patch ?? {})
    if (!patch) defaulted.add(materials.entries.get(eid) as object)
  }
  store.announce(eid)
  return eid
}
