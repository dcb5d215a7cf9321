import type { Shape } from '../config/shape.ts'
import { type BiomeWeights, isAlone, narrowed, upsampledWeights } from './biome-weights.ts'
import { climateBiomes } from './climate-biomes.ts'
import { type Grid, latticeFor, latticeSpacing, sizeOf, upsample, upsampled } from './grid.ts'
import { LastWindow } from './last-window.ts'
import { namedBiomes } from './named-biomes.ts'
import { hasOwnClimate, type Recipe } from './recipe.ts'
import { borrow, borrowFilled } from './scratch.ts'
import { addWeighted, clearField } from './shapes/combine.ts'
import { compileShape } from './shapes/compile.ts'
import { borrowField, type Field, type Fill, type ShapeContext } from './shapes/field.ts'

// High and low biomes need a wide border to meet without a wall, but only their outlines need to cross it. Detail
// changes with the textures, in its middle third. So dunes do not ripple a mountainside, and most of a border costs
// what one biome does:
//
//   height = Σ narrow weight × shape + Σ (wide weight − narrow weight) × outline

/** Lattice nodes across a border, at least: for weights, for the slope that gullies follow, and for outlines. */
const WEIGHT_NODES = 32
const SLOPE_NODES = 8
const OUTLINE_NODES = 4

/** A shape without its gullies, as the cubic through samples `spacing` apart. */
function outlineOf(shape: Shape, spacing: number, context: ShapeContext): Fill {
  const fill = compileShape(shape, { ...context, isOutline: true })
  const last = new LastWindow()
  const heightsOn = (lattice: Grid): Float64Array => {
    const field = borrowField(lattice)
    fill(field, lattice)
    return field.height
  }
  return (out, grid) => {
    const lattice = latticeFor(grid, spacing)
    if (lattice === grid) return fill(out, grid)
    upsample(out.height, grid, last.find(lattice) ?? last.keep(lattice, heightsOn(lattice)), lattice)
    out.variance.fill(0, 0, sizeOf(grid))
  }
}

/** Writes the sum of each biome's weight times its shape. A shape that biomes share is evaluated once. */
function fillWeighted(out: Field, grid: Grid, weights: BiomeWeights, shapes: readonly Fill[]): void {
  const count = sizeOf(grid)
  clearField(out, grid)
  for (const [first, shape] of shapes.entries()) {
    if (shapes.indexOf(shape) < first) continue
    let total = weights[first]
    for (let biome = first + 1; biome < shapes.length; biome++) {
      const own = weights[biome]
      if (own && shapes[biome] === shape) total = total ? combined(total, own, 1, count) : own
    }
    if (total) addWeighted(out, grid, total, shape)
  }
}

function combined(weights: Float64Array, others: Float64Array, sign: number, count: number): Float64Array {
  const out = borrow(count)
  for (let i = 0; i < count; i++) out[i] = weights[i] + sign * others[i]
  return out
}

/** Fills a field with the biomes' shapes, and returns their narrow weights. */
export function blendBiomes(recipe: Recipe, context: ShapeContext): (out: Field, grid: Grid) => BiomeWeights {
  const weightsOn = recipe.biomeAt ? namedBiomes(recipe, recipe.biomeAt) : climateBiomes(recipe, context)
  const [weightSpacing, slopeSpacing, outlineSpacing] = [WEIGHT_NODES, SLOPE_NODES, OUTLINE_NODES].map((nodes) =>
    latticeSpacing(recipe.cellSize, recipe.biomeBlend / nodes),
  )
  const configs = recipe.biomes.map(({ shape = recipe.shape }) => shape)
  const distinct = [...new Set(configs)]
  const hasOneShape = distinct.length === 1
  const perBiome = (fills: readonly Fill[]): Fill[] => configs.map((shape) => fills[distinct.indexOf(shape)])
  const outlines = perBiome(distinct.map((shape) => outlineOf(shape, outlineSpacing, context)))
  const shapes = perBiome(
    distinct.map((shape) =>
      compileShape(shape, hasOneShape ? context : { ...context, addBorder: borderOf(configs.indexOf(shape)) }),
    ),
  )

  /** Adds the outlines by `wide` weights, less those by the weights that `height` already has them in. */
  function addOutlines(height: Float64Array, grid: Grid, wide: BiomeWeights, had: BiomeWeights, lattice: Grid): void {
    const count = sizeOf(lattice)
    const lacking = wide.map((own, biome) =>
      had[biome] ? combined(own ?? borrowFilled(count, 0), had[biome], -1, count) : own,
    )
    const nodes = borrowField(lattice)
    fillWeighted(nodes, lattice, lacking, outlines)
    const heights = upsampled(grid, nodes.height, lattice)
    for (let i = 0, end = sizeOf(grid); i < end; i++) height[i] += heights[i]
  }

  function borderOf(biome: number): ShapeContext['addBorder'] {
    return (height, grid) => {
      const lattice = latticeFor(grid, slopeSpacing)
      const wide = weightsOn(lattice)
      if (wide[biome] && isAlone(wide)) return
      const alone = wide.map((_, other) => (other === biome ? borrowFilled(sizeOf(lattice), 1) : null))
      addOutlines(height, grid, wide, alone, lattice)
    }
  }

  return (out, grid) => {
    // A user's climate may have any detail.
    const lattice = hasOwnClimate(recipe) ? grid : latticeFor(grid, weightSpacing)
    const wide = weightsOn(lattice)
    const narrow = narrowed(wide, sizeOf(lattice))
    const shown = upsampledWeights(grid, narrow, lattice)
    if (hasOneShape || isAlone(shown)) shapes[shown.findIndex(Boolean)](out, grid)
    else fillWeighted(out, grid, shown, shapes)
    if (!hasOneShape && !isAlone(wide)) addOutlines(out.height, grid, wide, narrow, lattice)
    return shown
  }
}
