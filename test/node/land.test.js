import fc from 'fast-check'
import * as presets from 'triplanar-terrain/presets'
import { describe, expect, test } from 'vitest'
import { Envelope } from '../../src/land/envelope.ts'
import { toHalfFloat } from '../../src/land/half-float.ts'
import { contextOf } from '../../src/land/land.ts'
import { noiseImage } from '../../src/land/rule-noise.ts'
import { createOctaves } from '../../src/land/shapes/octave.ts'
import { buildTile } from '../../src/land/tile.ts'
import { createRandom, landOf, largestGap, mean, sampled } from '../helpers.js'

const between = (min, max) => fc.integer({ min, max })
const { shape: anyShape } = fc.letrec((tie) => ({
  shape: fc.oneof(
    { maxDepth: 2 },
    fc.record({
      type: fc.constantFrom('fbm', 'ridged', 'billow'),
      octaves: between(1, 8),
      wavelength: between(30, 9000),
      amplitude: between(-300, 300),
      gain: fc.constantFrom(0.3, 0.5, 0.8),
    }),
    fc.record({ type: fc.constant('dunes'), angle: between(0, 360) }),
    fc.record({
      type: fc.constant('warp'),
      amount: between(0, 500),
      wavelength: between(300, 5000),
      shape: tie('shape'),
    }),
    fc.record({ type: fc.constant('erode'), wavelength: between(60, 1500), shape: tie('shape') }),
    fc.record({ type: fc.constant('terrace'), shape: tie('shape') }),
    fc.record({
      type: fc.constant('curve'),
      points: fc.tuple(...[-90, 0, 20, 150].map((x) => fc.tuple(fc.constant(x), between(-200, 200)))),
      shape: tie('shape'),
    }),
    fc.record({ type: fc.constant('sum'), shapes: fc.array(tie('shape'), { minLength: 1, maxLength: 3 }) }),
    fc.record({
      type: fc.constant('mask'),
      mask: fc.constant({ type: 'fbm', amplitude: 2, wavelength: 200 }),
      inside: tie('shape'),
      outside: tie('shape'),
    }),
  ),
}))
const anyClimate = fc.record({
  temperature: between(2, 8).map((n) => n / 10),
  moisture: between(2, 8).map((n) => n / 10),
})
/** Biomes so small that most windows hold a border. */
const anyBiomes = fc.record({
  seed: fc.nat(),
  biomeSize: between(600, 2500),
  biomeBlend: fc.constantFrom(5, 256, 700),
  biomes: fc
    .array(
      fc.record({ climate: anyClimate, shape: fc.oneof(anyShape, between(-500, 500)) }, { requiredKeys: ['climate'] }),
      { minLength: 2, maxLength: 6 },
    )
    .map((biomes) => biomes.map((biome, i) => ({ ...biome, name: `b${i}` }))),
})
const anyConfig = fc.oneof(
  anyBiomes,
  fc.record({ seed: fc.nat(), shape: anyShape }),
  fc.tuple(fc.constantFrom(...Object.values(presets)), fc.nat()).map(([preset, seed]) => ({ ...preset, seed })),
)
const place = between(-300000, 300000)

describe('one source of heights', () => {
  test('a sample has the same bits in any window', () => {
    const property = fc.property(anyConfig, place, place, fc.constantFrom(1, 4, 64), (config, x, z, spacing) => {
      const land = landOf(config)
      const wide = sampled(land, x, z, 40, spacing).height
      expect(wide.every(Number.isFinite)).toBe(true)
      // The first land has kept some of that window's nodes, and the second has none.
      for (const own of [land, landOf(config)]) {
        for (const at of [0, 17, 39])
          expect(sampled(own, x + at, z + at, 1, spacing).height[0] + 0).toBe(wide[41 * at] + 0)
      }
    })
    fc.assert(property, { seed: 1, numRuns: 450 })
  })

  test('level 0 stays inside the envelope that rays rely on', () => {
    const property = fc.property(anyConfig, place, place, (config, x, z) => {
      const land = landOf(config)
      const envelope = new Envelope(land, 16)
      const bounds = new Float32Array(2 * 64).map((_, i) => (i & 1 ? envelope.max : envelope.min))
      envelope.narrow(bounds, { x, z, width: 9, depth: 9, spacing: 16 })
      const outside = sampled(land, 16 * x, 16 * z, 128).height.filter((height, i) => {
        const at = 2 * ((i >> 11) * 8 + ((i & 127) >> 4))
        return Math.fround(height) < bounds[at] || Math.fround(height) > bounds[at + 1]
      })
      expect(outside).toHaveLength(0)
    })
    fc.assert(property, { seed: 2, numRuns: 2200 })
  })

  test('seed 0 gives the same tiles in any order, and seed 1 others', () => {
    const squares = [0, 1, 5].map((level) => ({ level, x: -level, z: 3 }))
    const build = (seed, order) => order.map((square) => buildTile(landOf({ seed }), square))
    expect(build(0, squares.toReversed()).reverse()).toEqual(build(0, squares))
    expect(largestGap(build(0, squares)[0].heights, build(1, squares)[0].heights)).toBeGreaterThan(1)
  })

  test('lattices stay within 0.5% of the height range of the plainly summed octaves', () => {
    for (let seed = 0; seed < 5; seed++) {
      const land = landOf({ seed, shape: { type: 'fbm' } })
      const range = ((heights) => Math.max(...heights) - Math.min(...heights))(sampled(land, 0, 0, 256, 32).height)
      for (const spacing of [2, 8, 32]) {
        const { height } = sampled(land, 0, 0, 256, spacing)
        const [xs, zs] = [height.map((_, i) => (i & 255) * spacing), height.map((_, i) => (i >> 8) * spacing)]
        const plain = new Float64Array(height.length)
        for (const octave of createOctaves(land.recipe.shape, contextOf(land.recipe)))
          octave.addAt(plain, xs, zs, plain.length)
        expect(largestGap(height, plain) / range).toBeLessThan(0.005)
      }
    }
  })

  test('noise is continuous across 0, and as lively at the rim of the world with its finest octave', () => {
    const land = landOf({ shape: { type: 'fbm', wavelength: 8, octaves: 1, amplitude: 1 } })
    for (const corner of [-32, 1e7, -1e7]) {
      const { height } = sampled(land, corner, corner, 64)
      expect(Math.max(...height.map(Math.abs))).toBeLessThan(1.01)
      expect(mean(height.map(Math.abs))).toBeCloseTo(0.377, 1)
      expect(largestGap(height.subarray(64), height)).toBeLessThan(7.33 / 8)
    }
  })
})

describe('shapes', () => {
  const ramp = (x) => x
  const along = (shape, xs) => xs.map((x) => sampled(landOf({ shape }), x, 0, 1).height[0])

  test('a curve passes through its points, does not overshoot, and is level outside them', () => {
    const shape = {
      type: 'curve',
      shape: ramp,
      points: [
        [0, 5],
        [10, 6],
        [20, 100],
      ],
    }
    expect(along(shape, [-9, 0, 10, 20, 99])).toEqual([5, 5, 6, 100, 100])
    const between = along(shape, [1, 3, 6, 9, 11, 15, 19])
    expect(between).toEqual(between.toSorted((a, b) => a - b))
  })

  test('terraces have level benches, sums add, and masks blend', () => {
    expect(along({ type: 'terrace', shape: ramp, step: 40, sharpness: 1 }, [5, 20, 35, 45])).toEqual([0, 20, 40, 40])
    expect(along({ type: 'sum', shapes: [ramp, 3, ramp] }, [10])).toEqual([23])
    expect(along({ type: 'mask', mask: (x) => x / 4, inside: 100, outside: 20 }, [-1, 1, 9])).toEqual([20, 40, 100])
  })

  test('a warp moves a shape by no more than its amount, and erosion leaves level ground alone', () => {
    const xs = Array.from({ length: 50 }, (_, i) => 97 * i)
    const shift = largestGap(along({ type: 'warp', shape: ramp, amount: 50, octaves: 1 }, xs), xs)
    expect(shift > 10 && shift < 52).toBe(true)
    expect(along({ type: 'erode', shape: 8 }, [0, 333])).toEqual([8, 8])
  })

  test('gullies run downhill', () => {
    const { height } = sampled(
      landOf({ shape: { type: 'erode', shape: (x) => 0.7 * x, wavelength: 64, octaves: 1 } }),
      0,
      0,
      256,
    )
    const carved = height.map((value, i) => value - 0.7 * (i & 255))
    const change = (step) =>
      mean(carved.subarray(step).map((value, i) => ((i & 255) < 255 ? Math.abs(value - carved[i]) : 0)))
    expect(change(256)).toBeGreaterThan(2 * change(1))
  })
})

describe('distance does not change the land', () => {
  /** The mean height, and the mean squared slope, over the same 16 km square. */
  function survey(land, spacing) {
    const random = createRandom(1)
    const points = Array.from({ length: 2500 }, () =>
      [random(), random()].map((t) => Math.round((t * 16384) / spacing / 2) * 2),
    )
    const windows = points.map(([x, z]) => sampled(land, x - 1, z - 1, 3, spacing))
    const steep = windows.map(
      ({ height: h, variance }) => ((h[5] - h[3]) ** 2 + (h[7] - h[1]) ** 2) / (2 * spacing) ** 2 + variance[4],
    )
    return { height: mean(windows.map(({ height }) => height[4])), slope: mean(steep) }
  }

  test.each([
    ['the default world', {}],
    ['fBm', { shape: { type: 'fbm' } }],
    ['fine fBm', { shape: { type: 'fbm', octaves: 10, amplitude: 160 } }],
    ['ridges', { shape: { type: 'ridged', amplitude: 110 } }],
    ['a function', { shape: (x, z) => 200 * Math.sin(x / 400) + 9 * Math.sin(z / 13) }],
  ])('%s keeps its height and its slope out to the horizon', (_, config) => {
    const land = landOf(config)
    const near = survey(land, 1)
    expect(near.slope).toBeGreaterThan(0.05)
    for (const spacing of [4, 16, 32, 64]) {
      const far = survey(land, spacing)
      expect(Math.abs(far.slope / near.slope - 1), `at ${spacing} m`).toBeLessThan(0.25)
      expect(Math.abs(far.height - near.height), `at ${spacing} m`).toBeLessThan(4)
    }
  })
})

test('half floats round to the nearest, and stay finite', () => {
  const out = new Int32Array(new Float32Array([1, -2, 0.333, 1e-9, 1e9]).buffer).map(toHalfFloat)
  expect([...out]).toEqual([0x3c00, 0xc000, 0x3554, 0, 0x7bff])
})

test("the rule noise is even, so that a patch's cover is its share of the ground", () => {
  const channel = noiseImage().filter((_, i) => i % 4 === 1)
  for (const cover of [0.1, 0.3, 0.5, 0.7, 0.9])
    expect(Math.abs(mean(channel.map((value) => value < 255 * cover)) - cover)).toBeLessThan(0.04)
})
