import { blendBiomes, type Samples } from './biome-blend.ts'
import type { Grid } from './grid.ts'
import { hashSeed } from './random.ts'
import { callsUserCode, type Recipe } from './recipe.ts'
import { mark, release } from './scratch.ts'
import { compileShape } from './shapes/compile.ts'
import { evaluated, locateUnwarped, type ShapeContext } from './shapes/field.ts'
import { type CaveSystem, caveSystemsOf } from './volume/caves.ts'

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

function plainLand({ shape }: Recipe, context: ShapeContext): (grid: Grid) => Samples {
  const fill = compileShape(shape, context)
  return (grid) => {
    const { height, variance } = evaluated(fill, grid)
    return { height, variance, shapes: [], biomes: [] }
  }
}

export function createLand(recipe: Recipe): Land {
  const context = contextOf(recipe)
  const samplesOn = (recipe.biomes.length > 0 ? blendBiomes : plainLand)(recipe, context)
  return {
    recipe,
    callsUserCode: callsUserCode(recipe),
    caves: caveSystemsOf(recipe, context),
    sample(grid, use) {
      const marked = mark()
      try {
        return use(samplesOn(grid))
      } finally {
        release(marked)
      }
    },
  }
}
