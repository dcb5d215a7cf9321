import type { Layer, Range, Rules } from '../config/material.ts'
import type { Ground } from './ground.ts'
import { clamp, ease } from './math.ts'
import { COARSE_NOISE_PERIOD, FINE_NOISE_PERIOD, NOISE_BLOTCHES, noiseAt } from './rule-noise.ts'

// The twin of `rules.glsl`. A pixel test holds the two together.

/** Stands for an open bound and for a hard edge. Products of a few still fit a float32. */
const FAR = 1e9

// Slope bounds of 0 and 180 are open.
const minOf = ({ min = -FAR }: Range, isSlope: boolean): number => (isSlope && min === 0 ? -FAR : min)
const maxOf = ({ max = FAR }: Range, isSlope: boolean): number => (isSlope && max === 180 ? FAR : max)
const steepnessOf = ({ blend }: Range): number => Math.min(1 / blend, FAR)

/** Metres from the height grid at which a volume starts to be bare rock. At twice that, it is. */
export const SOIL = 1.6
export const MIN_PATCH_BLEND = 1e-4
const OPEN: Range = { blend: 1, ragged: 0 }

/** A range as the shader reads it. */
export const rangeTerms = (range: Range = OPEN, isSlope = false): number[] => [
  minOf(range, isSlope),
  maxOf(range, isSlope),
  steepnessOf(range),
  range.ragged,
]

/** `coarse` and `fine` are how much each reading of the noise's `channel` counts toward a ragged edge. */
function rangeCover(
  range: Range,
  value: number,
  ground: Ground,
  channel: number,
  coarse: number,
  fine: number,
): number {
  const noise =
    range.ragged &&
    coarse * (noiseAt(channel, ground, COARSE_NOISE_PERIOD) - 0.5) +
      fine * (noiseAt(channel, ground, FINE_NOISE_PERIOD) - 0.5)
  const shifted = value + range.ragged * noise
  const isSlope = channel === 1
  const steepness = steepnessOf(range)
  return (
    ease((shifted - minOf(range, isSlope)) * steepness + 0.5) *
    ease((maxOf(range, isSlope) - shifted) * steepness + 0.5)
  )
}

/**
 * Breaks a border into patches of one biome or the other, which looks more like land than a fade does, and leaves few
 * pixels to fetch for both. The running sum of the weights goes through a steep ramp, whose place noise moves.
 */
export function raggedBorders(ground: Ground, count: number): void {
  const { biomes } = ground
  let leaning = 4 - 1.8 * noiseAt(0, ground, COARSE_NOISE_PERIOD) - 1.2 * noiseAt(0, ground, FINE_NOISE_PERIOD)
  for (let biome = count - 1, unshared = 1; biome >= 0; unshared -= biomes[biome--]) {
    leaning -= 4 * biomes[biome]
    biomes[biome] = unshared - clamp(leaning, 0, 1)
  }
}

export function coverOf({ slope, altitude, curvature, patches }: Rules, ground: Ground): number {
  let cover = 1
  if (altitude) cover *= rangeCover(altitude, ground.altitude, ground, 0, 1.4, 0.6)
  if (slope && cover > 0) cover *= rangeCover(slope, ground.slope, ground, 1, 0.8, 1.2)
  if (curvature && cover > 0) cover *= rangeCover(curvature, ground.curvature, ground, 0, 0, 2)
  if (patches && cover > 0) {
    const blend = Math.max(patches.blend, MIN_PATCH_BLEND)
    cover *= ease((patches.cover * (1 + blend) - noiseAt(1, ground, patches.size * NOISE_BLOTCHES)) / blend)
  }
  return cover
}

const leastSlopeOf = ({ slope }: Layer): number => (slope && (slope.max ?? 180) >= 90 ? (slope.min ?? 0) : 0)

/** The index of the layer that lines caves: the one for the steepest ground. */
export function bedrockOf(layers: readonly Layer[]): number {
  let steepest = 0
  for (let i = 1; i < layers.length; i++) if (leastSlopeOf(layers[i]) > leastSlopeOf(layers[steepest])) steepest = i
  return steepest
}

/** Writes each layer's weight to `out`. Each is painted over those before it. */
export function fillLayerWeights(out: Float64Array, layers: readonly Layer[], ground: Ground): void {
  for (let i = layers.length - 1, left = 1 - ground.bareness; i >= 0; left -= out[i--])
    out[i] = i === 0 || left === 0 ? left : left * coverOf(layers[i], ground)
  if (ground.bareness > 0) out[bedrockOf(layers)] += ground.bareness
}
