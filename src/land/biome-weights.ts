import { ease, positivePart } from './math.ts'
import { borrow, borrowFilled } from './scratch.ts'

/** For each biome, its weight at each sample in a borrowed array, or `null` if it has none. */
export type BiomeWeights = (Float64Array | null)[]

export const isAlone = (weights: BiomeWeights): boolean => weights.filter(Boolean).length === 1

/** Scales weights in place, so that they sum to 1. */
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

/** Turns the weights of `Samples`, in place, into the shares that layers, scatter and caves have. */
export function sharesOf(weights: BiomeWeights, count: number): BiomeWeights {
  for (const own of weights) if (own) for (let i = 0; i < count; i++) own[i] = positivePart(own[i])
  return normalized(weights, count)
}

/** A biome with less than this share of the leading weight does not show. */
const FAINTEST = 0.5

/** The part of each weight that shows. It is all of the strongest, and fades out within a third of a border. */
export function shownPart(weights: BiomeWeights, count: number): BiomeWeights {
  if (isAlone(weights)) return weights
  // The leading weight is Σ w³ / Σ w². The largest would crease the ground where the lead changes.
  const squares = borrowFilled(count, 0)
  const cubes = borrowFilled(count, 0)
  for (const own of weights.filter((own) => own !== null)) {
    for (let i = 0; i < count; i++) {
      squares[i] += own[i] * own[i]
      cubes[i] += own[i] * own[i] * own[i]
    }
  }
  return weights.map((own) => {
    if (!own) return null
    const shown = borrow(count)
    let total = 0
    for (let i = 0; i < count; i++) {
      shown[i] = own[i] * ease(((own[i] * squares[i]) / cubes[i] - FAINTEST) / (1 - FAINTEST))
      total += shown[i]
    }
    return total > 0 ? shown : null
  })
}
