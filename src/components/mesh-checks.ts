import type { EntityId, World } from 'bitecs'
import { defaultLayers } from '../config/default-world.ts'
import { oneOf, refuse } from '../config/errors.ts'
import type { Layer, LayerInput } from '../config/material.ts'
import type { MeshValues } from '../config/mesh.ts'
import { allLayersOf, texturesInUse } from '../config/terrain.ts'
import { BUILT_IN_TEXTURES, MAX_TEXTURES, type TextureSet } from '../config/textures.ts'
import { sameData } from '../config/validate.ts'
import type { TerrainRecord } from './terrain-record.ts'

/** Meshes share one array of textures, which always has room for the built-in ones. */
const MAX_OWN_TEXTURES = MAX_TEXTURES - BUILT_IN_TEXTURES.length

/** Every set that a world's meshes have, and some that they once had. */
const knownSets = new WeakMap<World, TextureSet[]>()

function withSetsOf(sets: TextureSet[], { textures }: MeshValues): TextureSet[] {
  for (const set of Object.values(textures)) if (!sets.some((other) => sameData(other, set))) sets.push(set)
  return sets
}

/** Refuses `values` for entity `eid` if all of `meshes` would then have too many textures. */
export function checkTextureCount(
  world: World,
  meshes: ReadonlyMap<EntityId, { values: MeshValues }>,
  eid: EntityId | undefined,
  values: MeshValues,
): void {
  let sets = withSetsOf([...(knownSets.get(world) ?? [])], values)
  if (sets.length > MAX_OWN_TEXTURES) {
    sets = withSetsOf([], values)
    for (const [other, mesh] of meshes) if (other !== eid) withSetsOf(sets, mesh.values)
  }
  if (sets.length > MAX_OWN_TEXTURES)
    refuse("the number of meshes' textures", sets.length, `use at most ${MAX_OWN_TEXTURES}`)
  knownSets.set(world, sets)
}

export function checkTextureNames({ textures }: MeshValues, layers: readonly Layer[] = []): void {
  texturesInUse({ textures, layers, biomes: [] })
}

export function checkMaskNames(
  { masks }: MeshValues,
  own: readonly Layer[] | undefined,
  terrain: TerrainRecord | null,
): void {
  const layers: readonly LayerInput[] = own ?? (terrain ? allLayersOf(terrain.config) : defaultLayers)
  const stray = Object.keys(masks).find((key) => !layers.some(({ name }) => name === key))
  if (stray) refuse('a key of masks', stray, oneOf(new Set(layers.map(({ name }) => String(name)))))
}
