import { type Grid, sizeOf, upsampled } from './grid.ts'
import { positivePart } from './math.ts'
import { borrow, borrowFilled } from './scratch.ts'

/** For each biome, its weight at each sample in a borrowed array, or `null` if it has none. Weights sum to 1. */
export type BiomeWeights = (Float64Array | null)[]

export const isAlone = (weights: BiomeWeights): boolean => weights.filter(Boolean).length === 1

export function normalized(weights: BiomeWeights, count: number): BiomeWeights {
  const present = weights.filter((own) => own !== null)
  if (present.length === 1) {
    present[0].fill(1, 0, count)
    return weights
  }
  const total = borrowFilled(count, 0)
  for (const own of present) for (let i = 0; i < count; i++) total[i] += own[i]
  for (const own of present) for (let i = 0; i < count; i++) own[i] /= total[i]
  return weights
}

/** A biome with less than this share of the strongest one's weight does not show. */
const FAINTEST = 0.38

/** The most weight that narrowing moves from some of `count` biomes to others. */
export const mostHidden = (count: number): number => 1 - 1 / (1 + (count - 1) * FAINTEST)

/** The weights with which biomes show. Their borders are about a third as wide as those of `weights`. */
export function narrowed(weights: BiomeWeights, count: number): BiomeWeights {
  if (isAlone(weights)) return weights
  const strongest = borrowFilled(count, 0)
  for (const own of weights) if (own) for (let i = 0; i < count; i++) if (own[i] > strongest[i]) strongest[i] = own[i]
  const shown = weights.map((own) => {
    if (!own) return null
    const narrow = borrow(count)
    let total = 0
    for (let i = 0; i < count; i++) {
      narrow[i] = positivePart(own[i] - FAINTEST * strongest[i])
      total += narrow[i]
    }
    return total > 0 ? narrow : null
  })
  return normalized(shown, count)
}

/** The cubics through the weights on `lattice`. They sum to 1, but dip under 0 beside a border. */
export function upsampledWeights(grid: Grid, nodes: BiomeWeights, lattice: Grid): BiomeWeights {
  const count = sizeOf(grid)
  return nodes.map((own) => own && (isAlone(nodes) ? borrowFilled(count, 1) : upsampled(grid, own, lattice)))
}

/** Makes true shares of those, in place. */
export function withoutDips(weights: BiomeWeights, count: number): BiomeWeights {
  if (isAlone(weights)) return weights
  for (const own of weights) if (own) for (let i = 0; i < count; i++) own[i] = positivePart(own[i])
  return normalized(weights, count)
}
