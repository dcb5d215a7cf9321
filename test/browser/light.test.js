import { Environment, Terrain } from 'triplanar-terrain'
import { expect, test } from 'vitest'
import { largestGap } from '../helpers.js'
import { colored, expectColor, facing, PLAIN_LIGHT, QUALITY, stage, toSrgb } from './stage.js'

const grey = (linear) => [0, 0, 0].map(() => toSrgb(linear))
const sunAt = (azimuth, elevation) => ({
  ...PLAIN_LIGHT,
  sun: { azimuth, elevation, color: '#ffffff' },
  ambient: { intensity: 0 },
})
const lit = (config, settings) => stage({ ...colored('#ffffff'), ...config }, { debug: null, ...settings })
/** 200 m high, along z, with its crest at x = 0. */
const ridge = (x) => Math.max(0, 200 - Math.abs(x))

test('sunlight follows the cosine law, and exposure scales it', () => {
  const { world, terrain, light, settled } = lit({}, { environment: sunAt(90, 30) })
  expectColor(settled().at(), grey(0.5))
  Terrain.write(world, terrain, { shape: (x) => -x })
  Environment.write(world, light, { exposure: 0.5 })
  expectColor(settled().at(), grey(0.5 * Math.cos((15 * Math.PI) / 180)))
})

test('a smooth surface has a highlight where the sun mirrors', () => {
  const { world, terrain, settled } = lit({}, { environment: sunAt(0, 90), quality: { ...QUALITY, specular: true } })
  // GGX at normal incidence: 0.04 / (4 roughness⁴).
  for (const roughness of [0.5, 1]) {
    Terrain.write(world, terrain, { layers: [{ color: '#000000', roughness }] })
    expectColor(settled().at(), grey(0.01 / roughness ** 4))
  }
})

test('fog hides 63% at its distance', () => {
  const fog = { distance: 50, height: 1e9, color: '#000000' }
  const viewer = { position: [0, 50, 0], target: [0, 0, 0], fov: 5 }
  expectColor(
    lit({}, { viewer, environment: { ...PLAIN_LIGHT, fog } })
      .settled()
      .at(),
    grey(Math.exp(-1)),
  )
})

test('the edge of the land melts into the sky', () => {
  const { settled } = lit(
    { viewDistance: 3000 },
    { viewer: { position: [0, 30, 0], fov: 4 }, environment: { sky: { clouds: 0 } } },
  )
  const picture = settled()
  // The land ends 0.57° below the horizon, which is at row 41.
  expectColor(picture.at(0.5, 41 / 64), picture.at(0.5, 38 / 64), 3)
})

test('a mountain shades the valley to where its crest points, near and far, and not its own sunny side', () => {
  const quality = { ...QUALITY, shadows: true }
  const { world, light, settled, render } = lit(
    { shape: ridge, viewDistance: 4000 },
    { environment: sunAt(270, 10), quality },
  )
  const tip = 200 / Math.tan((10 * Math.PI) / 180)
  const brightnessAt = (x, width) => settled(facing([x, 0, 0], width, undefined, 400)).at()[0]
  for (const width of [20, 1000]) {
    expect(brightnessAt(0.7 * tip, width)).toBe(0)
    expectColor([brightnessAt(1.5 * tip, width)], [toSrgb(Math.sin((10 * Math.PI) / 180))])
  }
  for (const pixel of settled(facing([-100, 0, 0], 150, undefined, 400)).pixels())
    expectColor(pixel, grey(Math.sin((55 * Math.PI) / 180)))
  settled()
  expect(render.stats.bakeCalls).toBe(0)
  Environment.write(world, light, sunAt(90, 10))
  expect(settled(facing([-600, 0, 0], 20)).at()[0]).toBe(0)
})

test('a shadow does not depend on where the viewer has been', () => {
  const shape = { type: 'fbm', wavelength: 300, amplitude: 50 }
  const [direct, roundabout] = [[0], [900, 300, 100, 0]].map((path) => {
    const { settled } = lit(
      { shape, viewDistance: 2000 },
      { environment: sunAt(200, 20), quality: { ...QUALITY, shadows: true } },
    )
    return path.map((x) => settled(facing([x, 0, 0], 250)).data).at(-1)
  })
  expect(largestGap(direct, roundabout)).toBeLessThanOrEqual(1)
})

test('hollows get less sky light, unless that is switched off', () => {
  const { render, settled } = lit({ shape: (x, z) => Math.max(0, Math.hypot(x, z) - 10), viewDistance: 1000 })
  const environment = (occlusion) => {
    render.configure({ quality: { ...QUALITY, occlusion } })
    return [settled().at()[0], render.stats.geometryBytes]
  }
  const [[open, bytesWithout], [hollow, bytesWith]] = [false, true].map(environment)
  expect(open).toBe(255)
  expect(hollow).toBeLessThan(220)
  expect(bytesWithout).toBeLessThan(bytesWith)
})

test('the sea starts exactly at its level, shows the bed in the shallows and its own colour in the deep', () => {
  const environment = { ...PLAIN_LIGHT, sea: { color: '#0000ff', clarity: 4 } }
  const { world, light, settled } = lit(
    { shape: (x) => x + 7, seaLevel: 7, layers: [{ color: '#ff0000' }] },
    { environment, viewer: facing([0, 0, 0], 64) },
  )
  const picture = settled()
  expect(picture.at(32 / 64)).toEqual([255, 0, 0])
  expect(picture.at(31 / 64)).not.toEqual([255, 0, 0])
  expect(picture.at(30 / 64)[0]).toBeGreaterThan(picture.at(0)[0] + 50)
  expect(picture.at(0)[2]).toBeGreaterThan(245)
  Environment.write(world, light, { sea: false })
  expect(settled().at(0)).toEqual([255, 0, 0])
})
