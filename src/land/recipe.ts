import type { Caves } from '../config/caves.ts'
import type { Shape } from '../config/shape.ts'
import { partsOf } from '../config/shape-parts.ts'
import type { Biome, TerrainConfig } from '../config/terrain.ts'

/** The part of a config that decides heights, biome weights and caves. Chunks regenerate when it changes, and only then. */
export type Recipe = Pick<TerrainConfig, 'seed' | 'cellSize' | 'shape' | 'biomeSize' | 'climate' | 'biomeAt'> & {
  biomeBlend: number
  /** Those of each biome, or of the terrain if it has none. */
  caves: readonly (Caves | null)[]
  biomes: readonly Pick<Biome, 'name' | 'climate' | 'shape'>[]
}

export function recipeOf(config: TerrainConfig): Recipe {
  const { seed, cellSize, shape, biomeSize, biomeBlend = biomeSize / 8, climate, biomeAt } = config
  const biomes = config.biomes.map(({ name, climate, shape }) => ({ name, climate, shape }))
  const owners = config.biomes.length > 0 ? config.biomes : [config]
  const caves = owners.map(({ caves = config.caves }) => caves)
  return { seed, cellSize, shape, biomeSize, biomeBlend, climate, biomeAt, biomes, caves }
}

/** A heightmap counts, as it is read through one. It stays on this thread, so that it is held only once. */
const hasFunction = (shape: Shape | undefined): boolean =>
  typeof shape === 'function' || Object(shape).type === 'heightmap' || partsOf(shape).some(hasFunction)

export function callsUserCode({ shape, climate, biomeAt, biomes }: Recipe): boolean {
  const shapes = [shape, climate.temperature, climate.moisture, ...biomes.map((biome) => biome.shape)]
  return biomeAt !== null || shapes.some(hasFunction)
}

export const hasOwnClimate = ({ climate, biomeAt }: Recipe): boolean =>
  biomeAt === null && (climate.temperature !== undefined || climate.moisture !== undefined)

/** Each shape that the land has, once. */
export const shapesOf = ({ biomes, shape }: Recipe): Shape[] =>
  biomes.length > 0 ? [...new Set(biomes.map((biome) => biome.shape ?? shape))] : [shape]
