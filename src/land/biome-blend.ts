import { type BiomeWeights, isAlone, normalized, shownPart } from './biome-weights.ts'
import { climateBiomes } from './climate-biomes.ts'
import { type Grid, latticeFor, latticeSpacing, sizeOf, upsampled } from './grid.ts'
import { namedBiomes } from './named-biomes.ts'
import { outlineOf } from './outline.ts'
import { hasOwnClimate, type Recipe, shapesOf } from './recipe.ts'
import { borrowFilled } from './scratch.ts'
import { addWeighted } from './shapes/combine.ts'
import { compileShape } from './shapes/compile.ts'
import { type Border, evaluated, type Field, type ShapeContext } from './shapes/field.ts'

// High and low biomes need a wide border to meet without a wall, but only their outlines need to cross all of it. Where
// a shape is faint its outline stands in, so dunes do not ripple a mountainside, and most of a border costs what one
// biome does:
//
//   height = Σ shown part × shape + Σ (weight − shown part) × outline

/** Lattice nodes across a border, at least: for weights, for the slope that gullies follow, and for outlines. */
const WEIGHT_NODES = 32
const SLOPE_NODES = 8
const OUTLINE_NODES = 4

export interface Samples extends Field {
  /** The shown part of each biome's weight, for `sharesOf`. It is a cubic, and dips just under 0 beside a border. */
  biomes: BiomeWeights
  /** The same for each of `shapesOf`. Both lists are empty where the terrain has no biomes. */
  shapes: BiomeWeights
}

export function blendBiomes(recipe: Recipe, context: ShapeContext): (grid: Grid) => Samples {
  const { biomes, biomeAt, biomeBlend, cellSize } = recipe
  const weightsOn = biomeAt ? namedBiomes(recipe, biomeAt) : climateBiomes(recipe, context)
  const [weightSpacing, slopeSpacing, outlineSpacing] = [WEIGHT_NODES, SLOPE_NODES, OUTLINE_NODES].map((nodes) =>
    latticeSpacing(cellSize, biomeBlend / nodes),
  )
  // A user's climate may have any detail, and borders of any width.
  const isWidthKnown = !hasOwnClimate(recipe)
  const shapes = shapesOf(recipe)
  const shapeOfBiome = biomes.map(({ shape = recipe.shape }) => shapes.indexOf(shape))
  const outlines = shapes.map((shape) => outlineOf(shape, outlineSpacing, context))
  const fills = shapes.map((shape, i) =>
    compileShape(shape, isWidthKnown && shapes.length > 1 ? { ...context, border: borderOf(i) } : context),
  )

  function byShape(weights: BiomeWeights, count: number): BiomeWeights {
    if (shapes.length === biomes.length) return weights
    const totals: BiomeWeights = shapes.map(() => null)
    for (const [biome, own] of weights.entries()) {
      if (!own) continue
      const total = totals[shapeOfBiome[biome]] ?? borrowFilled(count, 0)
      for (let i = 0; i < count; i++) total[i] += own[i]
      totals[shapeOfBiome[biome]] = total
    }
    return normalized(totals, count)
  }

  /** Σ (weight − shown part) × outline, in a borrowed array. */
  function hiddenHeights(lattice: Grid, weights: BiomeWeights, shown: BiomeWeights): Float64Array {
    const count = sizeOf(lattice)
    const sum = borrowFilled(count, 0)
    const none = borrowFilled(count, 0)
    for (const [shape, outline] of outlines.entries()) {
      if (!weights[shape] && !shown[shape]) continue
      const [whole, part, heights] = [weights[shape] ?? none, shown[shape] ?? none, outline(lattice)]
      for (let i = 0; i < count; i++) sum[i] += (whole[i] - part[i]) * heights[i]
    }
    return sum
  }

  function borderOf(shape: number): Border {
    const liftOn = (grid: Grid): Float64Array | null => {
      const lattice = latticeFor(grid, slopeSpacing)
      const weights = byShape(weightsOn(lattice), sizeOf(lattice))
      if (weights[shape] && isAlone(weights)) return null
      const alone = shapes.map((_, other) => (other === shape ? borrowFilled(sizeOf(lattice), 1) : null))
      return upsampled(grid, hiddenHeights(lattice, weights, alone), lattice)
    }
    return { width: biomeBlend, liftOn }
  }

  return (grid) => {
    const count = sizeOf(grid)
    const lattice = isWidthKnown ? latticeFor(grid, weightSpacing) : grid
    const onGrid = (whole: BiomeWeights, shown = shownPart(whole, sizeOf(lattice))): BiomeWeights =>
      shown.map((own) => own && (isAlone(whole) ? borrowFilled(count, 1) : upsampled(grid, own, lattice)))
    const ofBiomes = weightsOn(lattice)
    const ofShapes = byShape(ofBiomes, sizeOf(lattice))
    const shownNodes = shownPart(ofShapes, sizeOf(lattice))
    const shown = onGrid(ofShapes, shownNodes)

    let field: Field
    if (isAlone(ofShapes)) {
      field = evaluated(fills[shown.findIndex(Boolean)], grid)
    } else {
      const height = upsampled(grid, hiddenHeights(lattice, ofShapes, shownNodes), lattice)
      field = { height, variance: borrowFilled(count, 0) }
      for (const [shape, weights] of shown.entries()) if (weights) addWeighted(field, grid, weights, fills[shape])
    }
    return {
      height: field.height,
      variance: field.variance,
      shapes: shown,
      biomes: ofShapes === ofBiomes ? shown : onGrid(ofBiomes),
    }
  }
}
