import type { BiomeWeights } from './biome-weights.ts'
import { climateBiomes } from './climate-biomes.ts'
import { type Grid, sizeOf } from './grid.ts'
import { namedBiomes } from './named-biomes.ts'
import { hashSeed } from './random.ts'
import { callsUserCode, type Recipe } from './recipe.ts'
import { borrow, mark, release } from './scratch.ts'
import { addWeighted, clearField } from './shapes/combine.ts'
import { compileShape } from './shapes/compile.ts'
import { borrowField, type Field, locateUnwarped, type ShapeContext } from './shapes/field.ts'
import { type CaveSystem, caveSystemsOf } from './volume/caves.ts'

export interface Samples extends Field {
  /** Those that heights are blended by. Empty where the terrain has no biomes. */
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
  const inherited = compileShape(recipe.shape, context)
  const shapes = recipe.biomes.map(({ shape }) => (shape === undefined ? null : compileShape(shape, context)))
  const weightsOn = recipe.biomeAt ? namedBiomes(recipe, recipe.biomeAt) : climateBiomes(recipe, context)
  const hasOneShape = shapes.every((shape) => shape === null)

  function blendShapes(out: Field, grid: Grid, biomes: BiomeWeights): void {
    const count = sizeOf(grid)
    const present = biomes.flatMap((weights, biome) => (weights ? [shapes[biome] ?? inherited] : []))
    if (present.length === 1) {
      present[0](out, grid)
      return
    }
    const inheriting = borrow(count).fill(0, 0, count)
    clearField(out, grid)
    for (const [biome, weights] of biomes.entries()) {
      const shape = shapes[biome]
      if (weights && shape) addWeighted(out, grid, weights, shape)
      else if (weights) for (let i = 0; i < count; i++) inheriting[i] += weights[i]
    }
    if (present.includes(inherited)) addWeighted(out, grid, inheriting, inherited)
  }

  return {
    recipe,
    callsUserCode: callsUserCode(recipe),
    caves: caveSystemsOf(recipe, context),
    sample(grid, use) {
      const marked = mark()
      try {
        const field = borrowField(grid)
        const biomes = shapes.length > 0 ? weightsOn(grid) : []
        if (hasOneShape) inherited(field, grid)
        else blendShapes(field, grid, biomes)
        return use({ height: field.height, variance: field.variance, biomes })
      } finally {
        release(marked)
      }
    },
  }
}
