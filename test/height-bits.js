import { createWorld } from 'bitecs'
import { addTerrain, applyBrush, heightAt } from 'triplanar-terrain'
import * as presets from 'triplanar-terrain/presets'
import { createRandom, landOf, sampled } from './helpers.js'

export const PRESETS = ['default', ...Object.keys(presets)]

const bitsOf = (heights) =>
  Array.from(new BigUint64Array(Float64Array.from(heights).buffer), (bits) => bits.toString(16))

/** A preset's heights in this engine: queried out to the rim, at coarse levels before rounding, and after strokes. */
export function heightBits(preset) {
  const config = { ...presets }[preset] ?? {}
  const world = createWorld()
  const terrain = addTerrain(world, config)
  const random = createRandom(1)
  const within = (reach, length) =>
    bitsOf(
      Array.from({ length }, () => heightAt(world, terrain, reach * (2 * random() - 1), reach * (2 * random() - 1))),
    )

  const queried = [20, 2e4, 1e7].flatMap((reach) => within(reach, 40))
  const land = landOf(config)
  const levels = [1, 16, 512].flatMap((spacing) => bitsOf(sampled(land, -9, -5, 24, spacing).height))
  for (const tool of ['raise', 'smooth', 'flatten', 'lower'])
    applyBrush(world, terrain, { tool, center: [9 * random(), 7, 9 * random()], radius: 25, hardness: 0.2 })
  return { queried, levels, edited: within(20, 200) }
}
