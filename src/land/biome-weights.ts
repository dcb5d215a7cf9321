import { positivePart } from './math.ts'
import { borrow } from './scratch.ts'

/** For each biome, its weight at each sample in a borrowed array, or `null` if it has none. Weights sum to 1. */
export type BiomeWeights = (Float64Array | null)[]

export function normalized(weights: BiomeWeights, count: number): BiomeWeights {
  const present = weights.filter((own) => own !== null)
  if (present.length === 1) {
    present[0].fill(1, 0, count)
    return weights
  }
  const total = borrow(count).fill(0, 0, count)
  for (const own of present) for (let i = 0; i < count; i++) total[i] += own[i]
  for (const own of present) for (let i = 0; i < count; i++) own[i] /= total[i]
  return weights
}

/** A biome with less than this share of the strongest one's weight does not show. */
const FAINTEST = 0.38

/**
 * Heights need a wide border to meet without a wall. Textures look better in a narrow one, where a pixel also fetches
 * for both sides; this leaves them about a third of the width.
 */
export function narrowBorders(weights: BiomeWeights, count: number): BiomeWeights {
  const present = weights.filter((own) => own !== null)
  if (present.length < 2) return weights
  const strongest = borrow(count).fill(0, 0, count)
  for (const own of present) for (let i = 0; i < count; i++) if (own[i] > strongest[i]) strongest[i] = own[i]
  for (const own of present) for (let i = 0; i < count; i++) own[i] = positivePart(own[i] - FAINTEST * strongest[i])
  return normalized(weights, count)
}
