import type { Shape } from '../config/shape.ts'
import { type BiomeWeights, normalized } from './biome-weights.ts'
import { type Grid, sizeOf } from './grid.ts'
import { clamp, positivePart, rangeOf } from './math.ts'
import type { Recipe } from './recipe.ts'
import { borrowFilled } from './scratch.ts'
import { compileShape } from './shapes/compile.ts'
import { evaluated, type ShapeContext } from './shapes/field.ts'
import { createOctaves, sumOctaves } from './shapes/octave.ts'

/** How fast the built-in climate changes, on average, over one `biomeSize`. It turns `biomeBlend` into climate. */
const CLIMATE_PER_BIOME_SIZE = 0.3

function climateField(shape: Shape | undefined, seed: number, biomeSize: number, context: ShapeContext) {
  const fill = shape === undefined ? undefined : compileShape(shape, context)
  const series = { octaves: 3, wavelength: 4 * biomeSize, amplitude: 0.5, gain: 0.28, lacunarity: 2.6, seed }
  const octaves = createOctaves(series, context)
  return (grid: Grid): Float64Array => (fill ? evaluated(fill, grid).height : sumOctaves(grid, octaves, context, 0.5))
}

/** From 0 to 1, straight over the middle half. It is less steep than a smoothstep, so a border can be narrower. */
function ramp(value: number): number {
  const t = clamp(value, 0, 1)
  const foot = positivePart(0.25 - t)
  const shoulder = positivePart(t - 0.75)
  return t === 1 ? 1 : positivePart((4 * t - 0.5 + 8 * (foot * foot - shoulder * shoulder)) / 3)
}

function extent(values: Float64Array, count: number): [middle: number, reach: number] {
  const [min, max] = rangeOf(values, count)
  return [(min + max) / 2, (max - min) / 2]
}

/**
 * The nearest climate wins. A biome's weight is the product of a smooth step across its border with each rival, which
 * has no kink where three meet, as a rule built on the smallest distance would.
 */
export function climateBiomes(recipe: Recipe, context: ShapeContext): (grid: Grid) => BiomeWeights {
  const { biomes, biomeSize, climate } = recipe
  const temperatureOn = climateField(climate.temperature, -1, biomeSize, context)
  const moistureOn = climateField(climate.moisture, -2, biomeSize, context)
  const blend = (CLIMATE_PER_BIOME_SIZE * recipe.biomeBlend) / biomeSize

  // The step for each pair is ramp(t × temperature + m × moisture + offset). Biomes of one climate share evenly.
  const borders = biomes.map(({ climate: own }) =>
    biomes.map(({ climate: rival }) => {
      const dt = own.temperature - rival.temperature
      const dm = own.moisture - rival.moisture
      const scale = dt === 0 && dm === 0 ? 0 : 1 / (Math.sqrt(dt * dt + dm * dm) * blend)
      const middle = (dt * (own.temperature + rival.temperature) + dm * (own.moisture + rival.moisture)) / 2
      return { t: dt * scale, m: dm * scale, offset: 0.5 - middle * scale }
    }),
  )

  return (grid) => {
    const count = sizeOf(grid)
    const temperature = temperatureOn(grid)
    const moisture = moistureOn(grid)
    const [middleT, reachT] = extent(temperature, count)
    const [middleM, reachM] = extent(moisture, count)

    return normalized(
      borders.map((rivals, own) => {
        // Steps that are 0 or 1 all over the window need no work. The margin covers rounding.
        const crossing = []
        for (const [rival, border] of rivals.entries()) {
          const middle = border.t * middleT + border.m * middleM + border.offset
          const reach = Math.abs(border.t) * reachT + Math.abs(border.m) * reachM + 1e-6
          if (middle + reach < 0) return null
          if (rival !== own && middle - reach < 1) crossing.push(border)
        }
        const weights = borrowFilled(count, 1)
        for (const { t, m, offset } of crossing) {
          for (let i = 0; i < count; i++) weights[i] *= ramp(t * temperature[i] + m * moisture[i] + offset)
        }
        return weights
      }),
      count,
    )
  }
}
