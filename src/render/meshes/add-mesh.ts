import { addEntity, type EntityId, entityExists, type World } from 'bitecs'
import { chunkStore } from '../../components/chunk.ts'
import { SlopeLayer } from '../../components/slope-layer.ts'
import { terrainStore } from '../../components/terrain.ts'
import { TriplanarMaterial } from '../../components/triplanar-material.ts'
import { checkTextures, meshStore, ownLayers, terrainOf } from '../../components/triplanar-mesh.ts'
import { refuse } from '../../config/errors.ts'
import { type MeshOptions, meshOptions } from '../../config/mesh.ts'
import { type Model, model } from '../../config/scatter.ts'
import { namedKeys, validate } from '../../config/validate.ts'
import { optionalPasses } from '../renderer.ts'
import { MeshPass } from './mesh-pass.ts'

/** Flat lists of triples, as three.js and glTF loaders have them. */
export interface MeshGeometry {
  positions: ArrayLike<number>
  indices?: ArrayLike<number>
  normals?: ArrayLike<number>
  colors?: ArrayLike<number>
}

const copies = new WeakMap<object, { given: Record<string, unknown>; copy: Model }[]>()

/** The same arrays give the same copy, which is what lets their meshes share a draw. */
function copyOf(geometry: MeshGeometry): Model {
  const given = namedKeys(geometry, 'the geometry')
  const known = copies.get(geometry.positions) ?? []

  const found = known.find((other) =>
    Object.keys({ ...given, ...other.given }).every((key) => other.given[key] === given[key]),
  )
  if (found) return found.copy
  const copy = validate(model, given, 'the geometry')
  copies.set(geometry.positions, [...known, { given, copy }])
  return copy
}

/** Adds an entity that is textured with no UVs, by the terrain's shader. */
export function addMesh(world: World, geometry: MeshGeometry, options: MeshOptions = {}): EntityId {
  const store = meshStore(world)
  const { entity, triplanar, layers, ...values } = validate(meshOptions, options, 'the options')
  const entry = { values: Object.freeze(values), geometry: copyOf(geometry), terrain: terrainOf(world, values) }
  const isGround =
    entity !== undefined && (terrainStore(world).entries.has(entity) || chunkStore(world).entries.has(entity))
  if (entity !== undefined && (isGround || !entityExists(world, entity)))
    refuse('entity', entity, 'use one of this world that is not a terrain or a chunk')
  checkTextures(values, layers ?? (entity === undefined ? undefined : ownLayers(world, entity)))

  optionalPasses.add(MeshPass)
  const eid = entity ?? addEntity(world)
  store.entries.set(eid, entry)
  if (triplanar || !entry.terrain) TriplanarMaterial.write(world, eid, triplanar ?? {})
  if (layers || !entry.terrain) SlopeLayer.write(world, eid, { layers })
  store.announce(eid)
  return eid
}
