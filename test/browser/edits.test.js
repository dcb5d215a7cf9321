import { applyBrush, surfaceAt, undoBrush } from 'triplanar-terrain'
import { expect, test } from 'vitest'
import { largestGap } from '../helpers.js'
import {
  BLUE,
  colored,
  createGl,
  expectColor,
  facing,
  GREEN,
  PLAIN_LIGHT,
  QUALITY,
  RED,
  stage,
  toSrgb,
} from './stage.js'

const LAYERS = [
  { name: 'lawn', color: '#00ff00' },
  { name: 'road', color: '#ff0000', altitude: { min: 500 } },
  { name: 'cliff', color: '#0000ff', slope: { min: 30, blend: 1 } },
]
const BIOMES = { biomes: [{ name: 'west' }, { name: 'east' }], biomeAt: (x) => (x < 0 ? 'west' : 'east') }

test.each([
  ['no biomes', {}],
  ['biomes', BIOMES],
])('with %s, paint shows in the next frame as surfaceAt has it', (_, config) => {
  const { world, terrain, settled, frame, render } = stage(
    { layers: LAYERS, heightBlend: 0, ...config },
    { viewer: facing([0, 0, 0], 64) },
  )
  settled()
  applyBrush(world, terrain, { tool: 'paint', center: [0, 0, 0], radius: 30, layer: 'road' })
  const picture = frame()
  for (const column of [0, 14, 20, 31, 40, 48]) {
    const { road, lawn } = surfaceAt(world, terrain, column - 31.5, 0.5).layers
    // Mesa filters in 8 bits, and one step above black is 13 in sRGB.
    expectColor(picture.at(column / 64), [road, lawn, 0].map(toSrgb), 14)
  }
  expectColor(picture.at(), RED, 14)
  expect(render.stats.drawCalls).toBe(1)
  undoBrush(world, terrain)
  expectColor(frame().at(), GREEN)
})

test('raised ground takes the layers of its slope', () => {
  const { world, terrain, settled, frame } = stage({ layers: LAYERS }, { viewer: facing([0, 0, 0], 64) })
  expectColor(settled().at(0.65), GREEN)
  applyBrush(world, terrain, { tool: 'raise', center: [0, 0, 0], radius: 20, amount: 20 })
  expectColor(frame().at(0.65), BLUE)
})

test('a raised hill shades ground that the stroke did not touch', () => {
  const environment = {
    ...PLAIN_LIGHT,
    sun: { azimuth: 90, elevation: 20, color: '#ffffff' },
    ambient: { intensity: 0 },
  }
  const { world, terrain, settled, frame } = stage(
    { ...colored('#ffffff'), viewDistance: 1000 },
    { debug: null, environment, quality: { ...QUALITY, shadows: true } },
  )
  const afterBaking = () => Array.from({ length: 12 }, frame).at(-1).at()[0]
  settled()
  expect(afterBaking()).toBeGreaterThan(140)
  applyBrush(world, terrain, { tool: 'raise', center: [90, 0, 0], radius: 40, amount: 90, hardness: 0.5 })
  expect(afterBaking()).toBeLessThan(20)
})

test('drawn scatter is cleared', () => {
  const { world, terrain, settled, frame } = stage(
    { ...colored('#0000ff'), scatter: [{ model: 'oak', density: 0.02 }] },
    { gl: createGl(128), viewer: facing([0, 0, 0], 32, [0, 1, 0], 40) },
  )
  const covered = (picture) => picture.pixels().filter(([, , blue]) => blue < 200).length
  expect(covered(settled())).toBeGreaterThan(500)
  applyBrush(world, terrain, { tool: 'clearScatter', center: [0, 0, 0], radius: 45 })
  frame()
  expect(covered(frame())).toBe(0)
})

test('ground that is edited frame by frame looks as it does when it is uploaded whole', () => {
  const viewer = { position: [0, 60, 120], target: [0, 0, 0] }
  const [live, whole] = [0, 1].map(() => stage({ layers: LAYERS, viewDistance: 600 }, { viewer, gl: createGl(128) }))
  live.settled()
  for (let i = 0; i < 12; i++) {
    const tool = i % 3 ? { tool: 'raise', amount: 25 } : { tool: 'paint', layer: 'road' }
    for (const { world, terrain } of [live, whole])
      applyBrush(world, terrain, { ...tool, center: [25 * i - 140, 0, 60 - 25 * i], radius: 30 })
    if (i % 4) live.frame()
  }
  expect(largestGap(live.frame().data, whole.settled().data)).toBe(0)
})
