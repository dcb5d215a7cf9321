import { Environment, scatterIn, Terrain } from 'triplanar-terrain'
import { expect, test } from 'vitest'
import { largestGap } from '../helpers.js'
import { colored, createGl, facing, QUALITY, stage } from './stage.js'

/** A red square pyramid, `width` across. Many copies of its triangles make it costly enough to get cards. */
const pyramid = (width, height, copies = 1) => ({
  positions: [
    0,
    height,
    0,
    ...[
      [-1, -1],
      [-1, 1],
      [1, 1],
      [1, -1],
    ].flatMap(([x, z]) => [(x * width) / 2, 0, (z * width) / 2]),
  ],
  indices: Array.from({ length: copies }, () => [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1]).flat(),
  colors: Array.from({ length: 5 }, () => [1, 0, 0]).flat(),
})
const scattered = (model, rule) => ({
  ...colored('#0000ff'),
  models: { own: model },
  scatter: [{ model: 'own', size: [1, 1], ...rule }],
})
const isRed = ([red, , blue]) => red > blue
const redCount = (picture) => picture.pixels().filter(isRed).length

function firstInstance({ world, terrain }, x = 0) {
  return [...scatterIn(world, terrain, { min: [x, 0], max: [x + 200, 200] })[0].positions.subarray(0, 3)]
}

test.each([0, 9e6])('instances are drawn where scatterIn has them, %s m out, in one draw', (x0) => {
  const { world, terrain, settled, render } = stage(
    { ...scattered(pyramid(2, 1), { density: 0.01, spacing: 5, distance: 400 }), viewDistance: 400 },
    { gl: createGl(256), viewer: facing([x0, 0, 0], 64) },
  )
  const picture = settled()
  const [{ positions, count }] = scatterIn(world, terrain, { min: [x0 - 31, -31], max: [x0 + 31, 31] })
  for (let i = 0; i < count; i++)
    expect(isRed(picture.at((positions[3 * i] - x0) / 64 + 0.5, positions[3 * i + 2] / 64 + 0.5))).toBe(true)
  // Each covers 4 m², at 16 pixels a square metre.
  expect(Math.abs(redCount(picture) / 64 / 41 - 1)).toBeLessThan(0.12)
  expect(render.stats.scatterCalls).toBe(1)
})

test('they sit on the ground that is drawn, at every level', () => {
  // Ridges that only level 0 has, so coarser ground is up to 10 m lower.
  const scene = stage(
    {
      ...scattered(pyramid(0.1, 0.5), { density: 0.002, altitude: { min: 7, blend: 0 }, distance: 3000 }),
      shape: (x) => 10 * (x & 1),
      viewDistance: 3000,
    },
    {
      surface: { glsl: 'void surface(inout Surface s) { s.albedo.g = s.position.y / 12.; }' },
      colorSpace: 'linear',
      options: { timeBudget: 1e4 },
    },
  )
  const [x, y, z] = firstInstance(scene)
  const heights = [20, 120, 500].map((distance) => {
    const projection = [5, 0, 0, 0, 0, 5, 0, 0, 0, 0, -0.01, -1e-9, 0, -5 * distance, 0, 1]
    const picture = scene.settled({ position: [x, 30, z + distance], target: [x, 0, z + distance], projection })
    // Its tip, and the ground beside it along the ridge.
    const [tip, ground] = [picture.at(), picture.at(0.5, 0.8)]
    expect(isRed(tip)).toBe(true)
    expect(((tip[1] - ground[1]) * 12) / 255).toBeCloseTo(0.47, 0)
    return (ground[1] * 12) / 255
  })
  expect(heights[0]).toBeCloseTo(y, 0)
  expect(heights[1] > 1 && heights[1] < y - 1 && heights[2] === 0).toBe(true)
})

test('with distance a mesh becomes a card of the same size, and then shrinks away without a pop', () => {
  const scene = stage({ ...scattered(pyramid(1, 4, 20), { density: 1e-4, distance: 200 }), viewDistance: 400 })
  const [x, , z] = firstInstance(scene)
  const areas = []
  const calls = new Set()
  for (let distance = 14; distance <= 204; distance += 2) {
    // The same 5 m around it, from ever farther.
    const projection = [0.4, 0, 0, 0, 0, 0.4, 0, 0, 0, 0, -0.2, -1e-9, 0, 0, -0.2 * distance, 1]
    areas.push(redCount(scene.settled({ position: [x, 2, z + distance], target: [x, 2, z], projection })))
    calls.add(scene.render.stats.scatterCalls)
  }
  expect(areas[0]).toBeGreaterThan(300)
  expect(Math.abs(areas[12] / areas[0] - 1)).toBeLessThan(0.3)
  expect(largestGap(areas.slice(1), areas)).toBeLessThan(0.35 * areas[0])
  expect([areas.at(-1), Math.max(...calls)]).toEqual([0, 2])
})

test('instances cast shadows on the ground, and take those of mountains', () => {
  const environment = {
    sun: { azimuth: 270, elevation: 30, color: '#ffffff' },
    ambient: { intensity: 0 },
    fog: false,
    toneMapping: 'none',
  }
  const scene = stage(
    { ...scattered(pyramid(3, 10), { density: 1e-4, distance: 900 }), viewDistance: 900 },
    { debug: null, environment, quality: { ...QUALITY, shadows: true } },
  )
  const [x, , z] = firstInstance(scene)
  // The shadow runs 17 m to the east, in the near map and in the far one.
  for (const away of [0, 200]) {
    const projection = [1 / 32, 0, 0, 0, 0, 1 / 32, 0, 0, 0, 0, -0.01, -1e-9, 0, -away / 32, 0, 1]
    const picture = scene.settled({ position: [x, 30, z + away], target: [x, 0, z + away], projection })
    expect([-6, 6, 25].map((east) => picture.at(0.5 + east / 64)[2] > 150)).toEqual([true, false, true])
    expect(picture.at(0.5 - 0.7 / 64)[0]).toBeGreaterThan(100)
  }
  Terrain.write(scene.world, scene.terrain, { shape: (east) => Math.max(0, Math.min(400, 4 * (x - 60 - east))) })
  expect(scene.settled(facing([x, 0, z], 4)).at(0.35)).toEqual([0, 0, 0])
  Environment.write(scene.world, scene.light, { sun: { azimuth: 90 } })
  expect(scene.settled().at(0.65)[0]).toBeGreaterThan(100)
})

test.each(['pine', 'oak', 'palm', 'cactus', 'boulder', 'bush', 'grass'])(
  'the built-in %s shows, and goes when scatter is off',
  (model) => {
    const viewer = { position: [0, 1.5, 0], target: [0, 1, -10] }
    const { settled, render } = stage(
      { ...colored('#0000ff'), scatter: [{ model, density: model === 'grass' ? 3 : 0.05, distance: 60 }] },
      { viewer },
    )
    const covered = () =>
      settled()
        .pixels()
        .filter(([, green]) => green > 0).length
    expect(covered()).toBeGreaterThan(60)
    render.configure({ quality: { ...QUALITY, scatter: false } })
    expect([covered(), render.stats.scatterBytes]).toEqual([0, 0])
  },
)

test('more instances than the pool starts with are all drawn', () => {
  const { settled } = stage(scattered(pyramid(0.2, 0.1), { density: 60, distance: 100 }), {
    viewer: facing([0, 0, 0], 24),
    options: { timeBudget: 1e4 },
  })
  expect(redCount(settled())).toBeGreaterThan(0.8 * 64 * 64)
})
