import { blendBiomes } from './biome-blend.ts'
import type { BiomeWeights } from './biome-weights.ts'
import type { Grid } from './grid.ts'
import { hashSeed } from './random.ts'
import { callsUserCode, type Recipe } from './recipe.ts'
import { mark, release } from './scratch.ts'
import { compileShape } from './shapes/compile.ts'
import { borrowField, type Field, locateUnwarped, type ShapeContext } from './shapes/field.ts'
import { type CaveSystem, caveSystemsOf } from './volume/caves.ts'

export interface Samples extends Field {
  /** How much of each biome shows, or empty if there are none. A weight can dip just under 0 beside a border. */
  biomes: BiomeWeights
}

/** The one source of heights. A sample has the same bits in any window of its spacing, on any thread. */
export interface Land {
  recipe: Recipe
  /** Then it cannot be sent to a worker. */
  callsUserCode: boolean
  caves: readonly CaveSystem[]
  /** Evaluates `grid` and hands the result to `use`, which must copy what it keeps. */
  sample<T>(grid: Grid, use: (samples: Samples) => T): T
}

export const contextOf = ({ seed, cellSize }: Recipe): ShapeContext => ({
  seed: hashSeed(seed),
  cellSize,
  locate: locateUnwarped,
  share: 1,
})

export function createLand(recipe: Recipe): Land {
  const context = contextOf(recipe)
  const fill = recipe.biomes.length > 0 ? blendBiomes(recipe, context) : compileShape(recipe.shape, context)
  return {
    recipe,
    callsUserCode: callsUserCode(recipe),
    caves: caveSystemsOf(recipe, context),
    sample(grid, use) {
      const marked = mark()
      try {
        const field = borrowField(grid)
        const biomes = fill(field, grid) ?? []
        return use({ height: field.height, variance: field.variance, biomes })
      } finally {
        release(marked)
      }
    },
  }
}
