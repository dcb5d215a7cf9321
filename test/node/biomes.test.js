import { createWorld } from 'bitecs'
import { addTerrain, surfaceAt } from 'triplanar-terrain'
import * as presets from 'triplanar-terrain/presets'
import { describe, expect, test } from 'vitest'
import { landOf, largestGap, mean, sampled } from '../helpers.js'

describe('placement', () => {
  const biomes = [
    [0.2, 0.2, 0],
    [0.8, 0.2, 100],
    [0.5, 0.8, 300],
  ].map(([temperature, moisture, shape], i) => ({ name: `b${i}`, climate: { temperature, moisture }, shape }))
  const placements = {
    climate: { climate: { temperature: (x) => 0.5 + x / 2000, moisture: (_, z) => 0.425 + z / 2000 }, biomeSize: 600 },
    names: { biomeAt: (x, z) => (z > 0.6 * Math.abs(x) ? 'b2' : x < 0 ? 'b0' : 'b1') },
  }

  test.each(Object.entries(placements))(
    'placed by %s, they blend smoothly where three meet, alike at every level',
    (_, placement) => {
      const land = landOf({ biomes, biomeBlend: 128, ...placement })
      const { height, biomes: weights } = sampled(land, -256, -256, 512)
      expect([height[0], height[511], height[511 * 512 + 256]]).toEqual([0, 100, 300])
      expect(
        largestGap(
          height.map((_, i) => weights[0][i] + weights[1][i] + weights[2][i]),
          height.map(() => 1),
        ),
      ).toBeLessThan(1e-12)
      for (const own of weights) expect(largestGap(own.subarray(512), own)).toBeLessThan(0.12)
      expect(largestGap(height.subarray(512), height) / 300).toBeLessThan(0.06)
      // A step or a crease would be a large second difference.
      const bends = height.subarray(1024).map((value, i) => Math.abs(value - 2 * height[i + 512] + height[i]))
      expect(
        largestGap(
          bends,
          bends.map(() => 0),
        ),
      ).toBeLessThan(0.6)
      const coarse = sampled(land, -16, -16, 32, 16).height
      expect(
        largestGap(
          coarse,
          coarse.map((_, i) => height[(i >> 5) * 16 * 512 + (i & 31) * 16]),
        ),
      ).toBeLessThan(1e-9)
    },
  )

  test('a biome too narrow for any lattice to see has the same heights in any window', () => {
    const land = landOf({
      biomes: [
        { ...biomes[0], shape: (_, z) => 0.5 * z },
        { ...biomes[1], shape: { type: 'erode', shape: 0, wavelength: 64 } },
      ],
      biomeBlend: 1024,
      climate: { temperature: (x) => Math.max(1 - Math.abs(x - 64) / 40, x / 500 - 1, 0), moisture: 0.2 },
    })
    expect(sampled(land, 8, 8, 1, 8).height[0]).toBe(sampled(land, 8, 8, 128, 8).height[0])
  })

  test('every biome of the mixed world has a fair share of it', () => {
    const shares = sampled(landOf(presets.mixed), 0, 0, 200, 2048).biomes.map(mean)
    expect(Math.min(...shares)).toBeGreaterThan(0.05)
  })

  test('a name that no biome has is an error that says where', () => {
    expect(() => sampled(landOf({ biomes, biomeAt: () => 'moon' }), 0, 0, 2)).toThrow(
      /biomeAt returned "moon" at x = .*use one of "b0"/,
    )
  })
})

describe('a border 1024 m wide along x = 0', () => {
  const between = (west, east) => ({
    biomes: [
      { name: 'west', climate: { temperature: 0.2 }, shape: west, layers: [{ texture: 'sand' }] },
      { name: 'east', climate: { temperature: 0.8 }, shape: east, layers: [{ texture: 'snow' }] },
    ],
    biomeBlend: 1024,
    biomeAt: (x) => (x < 0 ? 'west' : 'east'),
  })
  /** Heights 2 m apart, along the border. */
  const along = (config, x) =>
    landOf(config).sample({ x: x / 2, z: 0, width: 1, depth: 2000, spacing: 2 }, ({ height }) => height.slice(0, 2000))
  const roughness = (heights) => mean(heights.subarray(1).map((height, i) => Math.abs(height - heights[i])))
  const eroded = (shape) => ({ type: 'erode', shape, wavelength: 128 })

  test('lifts the low side well before the detail of the high side starts', () => {
    const rough = { type: 'fbm', wavelength: 30, octaves: 1, amplitude: 10, base: 400 }
    const [foot, shoulder] = [-240, 240].map((x) => along(between(0, rough), x))
    expect(mean(foot)).toBeGreaterThan(15)
    expect(mean(shoulder)).toBeLessThan(385)
    expect(roughness(foot)).toBe(0)
    expect(roughness(shoulder) / roughness(along({ shape: rough }, 240))).toBeCloseTo(mean(shoulder) / 400, 2)
  })

  test('has gullies on its slope, on each side that is eroded', () => {
    const sides = (config) => [-200, 200].map((x) => roughness(along(config, x)) > 0.1)
    expect(sides(between(eroded(0), eroded(600)))).toEqual([true, true])
    expect(sides(between({ type: 'sum', shapes: [eroded(0), 1] }, 600))).toEqual([true, false])
    expect(sides(between(0, 600))).toEqual([false, false])
  })

  test("does not steer gullies in a curve's input or in a mask, which are not in metres", () => {
    const points = [
      [-1, -100],
      [1, 100],
    ]
    const shapes = [
      { type: 'curve', points, shape: eroded(0) },
      { type: 'mask', mask: eroded(0.5), inside: 100 },
    ]
    for (const shape of shapes) expect(roughness(along(between(shape, 600), -200))).toBe(0)
  })

  test('leaves land beyond it as it is without biomes', () => {
    const { shape } = presets.canyon
    expect(along(between(shape, 600), -2000)).toEqual(along({ shape }, -2000))
  })

  test('has layers whose weights are shares, all the way across', () => {
    const world = createWorld()
    const terrain = addTerrain(world, between(0, 600))
    const shares = Array.from({ length: 600 }, (_, i) => Object.values(surfaceAt(world, terrain, i - 300, 0).layers))
    expect(Math.min(...shares.flat())).toBeGreaterThanOrEqual(0)
    for (const own of shares) expect(own.reduce((sum, share) => sum + share)).toBeCloseTo(1, 5)
  })

  test.each([
    [
      'cliffs',
      {
        type: 'curve',
        points: [
          [0, 5],
          [0.15, 205],
        ],
        shape: { type: 'fbm', wavelength: 900, amplitude: 1 },
      },
    ],
    ['a mound on a node of its outline', (x, z) => 5 + 100 * Math.max(0, 1 - Math.hypot(x + 256, z) / 10)],
  ])('has no pit below the floor that it shares with %s', (_, shape) => {
    const lowest = landOf(between(5, shape)).sample(
      { x: -64, z: -64, width: 128, depth: 2000, spacing: 8 },
      ({ height }) => height.subarray(0, 128 * 2000).reduce((a, b) => Math.min(a, b)),
    )
    // The weights' cubics leave a ripple of under 1% of the relief.
    expect(lowest).toBeGreaterThan(3)
  })

  test('is not there for biomes that share a shape', () => {
    const config = { ...between(undefined, undefined), shape: presets.canyon.shape }
    config.biomes.push({ name: 'elsewhere', shape: 0 })
    expect(along(config, 100)).toEqual(along({ shape: config.shape }, 100))
  })

  test('is carved by the finer gullies where the first are too large for it', () => {
    expect(roughness(along(between({ type: 'erode', shape: 0, wavelength: 900 }, 600), -200))).toBeGreaterThan(0.1)
  })

  test.each([
    ['biomeBlend', { biomeBlend: 32 }],
    ['a steep climate', { biomeAt: null, climate: { temperature: (x) => 0.5 + x / 100 } }],
  ])('made narrow by %s, it leaves level ground beside it alone', (_, narrow) => {
    expect(roughness(along({ ...between({ type: 'erode', shape: 0 }, 300), ...narrow }, -60))).toBe(0)
  })

  test("has no crease where detail changes over, under a user's climate", () => {
    const climate = { temperature: (x) => 0.5 + x / 4000, moisture: 0.5 }
    const land = landOf({ ...between(0, (_, z) => 60 * Math.sin(z / 40)), biomeAt: null, climate })
    const height = sampled(land, -300, 64, 600).height.subarray(0, 600)
    const bends = height.subarray(2).map((value, i) => Math.abs(value - 2 * height[i + 1] + height[i]))
    expect(height[599]).toBeGreaterThan(59)
    expect(Math.max(...bends)).toBeLessThan(0.2)
  })
})
