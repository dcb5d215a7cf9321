import { expect, test } from 'vitest'
import { commands } from 'vitest/browser'
import { heightBits, PRESETS } from '../height-bits.js'

test.each(PRESETS)('the %s world has the same height bits here as in Node', async (preset) => {
  const bits = heightBits(preset)
  expect(new Set(bits.levels).size).toBeGreaterThan(1000)
  expect(bits).toEqual(await commands.heightBitsInNode(preset))
})
