import type { Layer, LayerLists, Triplanar } from '../config/material.ts'
import { allLayersOf, type TerrainConfig, texturesInUse } from '../config/terrain.ts'
import type { Recipe } from '../land/recipe.ts'

/** Values that are laid over those of a config. */
export interface MaterialKeys {
  triplanar: Partial<Triplanar>
  lists: Partial<LayerLists>
}

/** What materials and their textures are made from: a terrain, or the palette of meshes. */
export interface MaterialSource {
  config: TerrainConfig
  overrides: ReadonlyMap<unknown, MaterialKeys>
  shown: { recipe: Pick<Recipe, 'biomes'> }
  edits: { layer: { paintNames: readonly string[] } } | null
  /** Counts changes to any of the above. */
  revision: number
}

/** The layer in each channel of paint. Where the config has lost its name, the first layer stands in. */
export const paintedLayers = (names: readonly string[] = [], config: TerrainConfig): Layer[] =>
  names.map((painted) => allLayersOf(config).find(({ name }) => name === painted) ?? config.layers[0])

/** The textures that a source would draw with. It refuses unknown ones, and too many, so it also checks a change. */
export const texturesOf = (
  source: MaterialSource,
  config = source.config,
  overrides: Iterable<MaterialKeys> = source.overrides.values(),
  paintNames = source.edits?.layer.paintNames,
): string[] =>
  texturesInUse(
    config,
    Array.from(overrides, ({ lists }) => lists),
    paintedLayers(paintNames, config),
  )
