import { heightAt, raycast, Terrain, TerrainError, Viewer } from 'triplanar-terrain'
import { describe, expect, test } from 'vitest'
import { chunksOf, HILLS, landOf, largestGap, mean, sampled, settle, setup } from '../helpers.js'

function mapOf(width, height, at, Type = Float32Array) {
  const values = Type.from({ length: width * height }, (_, i) => at(i % width, Math.floor(i / width)))
  return { width, height, values }
}

function groundOf(source, fields, config) {
  const { world, terrain } = setup({ shape: { type: 'heightmap', source, ...fields }, ...config }, null)
  return (x, z) => heightAt(world, terrain, x, z)
}

const line = (from, to, at) => Array.from({ length: to - from + 1 }, (_, i) => at(from + i))
const steepest = (heights) => largestGap(heights.slice(1), heights)
const square = (from, to, ground) => line(from, to, (z) => line(from, to, (x) => ground(x, z))).flat()

const hills = (i, j) => 100 + 20 * Math.sin(i / 3) + 15 * Math.cos(j / 4 + i / 9)
const SMALL = { width: 3, height: 2, values: [1, 2, 4, 8, 16, 32] }

describe('placement', () => {
  test.each([Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Float32Array, Float64Array])(
    'rows run along +X and follow each other along +Z, from %o',
    (Type) => {
      const ground = groundOf({ ...SMALL, values: Type.from(SMALL.values) })
      expect([0, 1].flatMap((z) => line(0, 2, (x) => ground(x, z)))).toEqual(SMALL.values)
    },
  )

  test.each([0.5, -2])('cells need not be square, and origin, base and a scale of %f apply', (scale) => {
    const ground = groundOf(SMALL, { cellSize: [10, 25], origin: [-9e6, 40], scale, base: -7 })
    const heights = [40, 65].flatMap((z) => line(0, 2, (i) => ground(-9e6 + 10 * i, z)))
    expect(heights).toEqual(SMALL.values.map((value) => -7 + scale * value))
  })

  test.each([false, true, 'mirror'])('a map of one sample is flat, with tile: %s', (tile) => {
    expect(
      new Set(
        square(
          -3,
          3,
          groundOf(
            mapOf(1, 1, () => 7),
            { tile, cellSize: 2 },
          ),
        ),
      ),
    ).toEqual(new Set([7]))
  })
})

describe('between samples', () => {
  test('a plane stays a plane up to its rim, with no terraces', () => {
    const ground = groundOf(
      mapOf(5, 5, (i, j) => 8 * i - 4 * j),
      { cellSize: 8 },
    )
    expect(
      largestGap(
        square(0, 32, ground),
        square(0, 32, (x, z) => x - z / 2),
      ),
    ).toBeLessThan(1e-5)
  })

  test('a curve has no creases at the samples', () => {
    const ground = groundOf(
      mapOf(9, 2, (i) => 16 * i * i),
      { cellSize: 16 },
    )
    const slopes = line(16, 110, (x) => ground(x + 1, 0) - ground(x, 0))
    // Straight lines between the samples would bend by 2.
    expect(steepest(slopes)).toBeLessThan(0.5)
  })

  test('a cliff does not overshoot', () => {
    const heights = square(
      0,
      56,
      groundOf(
        mapOf(8, 8, (i, j) => (i + j > 6 ? 100 : 0)),
        { cellSize: 8 },
      ),
    )
    expect([Math.min(...heights), Math.max(...heights)]).toEqual([0, 100])
  })

  test('detail adds seeded noise in proportion, and only on the map', () => {
    const flat = mapOf(9, 9, () => 50)
    const noise = (detail, seed) =>
      square(0, 128, groundOf(flat, { cellSize: 16, detail }, { seed })).map((h) => h - 50)
    const size = (values) => mean(values.map(Math.abs))
    expect(size(noise(0, 1))).toBe(0)
    expect(size(noise(0.3, 1))).toBeGreaterThan(0.1)
    expect(size(noise(0.3, 1))).toBeLessThan(2)
    expect(size(noise(0.6, 1)) / size(noise(0.3, 1))).toBeCloseTo(2, 2)
    expect(largestGap(noise(0.3, 1), noise(0.3, 2))).toBeGreaterThan(0.1)
    expect(groundOf(flat, { cellSize: 16, detail: 1 })(-21, 5)).toBe(50)
  })
})

describe('no data', () => {
  test.each([
    [Float32Array, Number.NaN, undefined],
    [Float32Array, -Infinity, undefined],
    [Float32Array, -9999.9, -9999.9],
    [Int16Array, -32768, -32768],
    [Uint16Array, 65535, 65535],
    [Array, null, undefined],
    [Array, -9999.9, -9999.9],
  ])('one corner at 459 and three voids is 459: %o with %s', (Type, mark, noData) => {
    const ground = groundOf(
      mapOf(2, 2, (i, j) => (i + j ? mark : 459), Type),
      { cellSize: 4, noData },
    )
    expect(new Set(square(-2, 6, ground))).toEqual(new Set([459]))
  })

  const slope = (i, j) => 500 + 2 * i + j
  test.each([
    ['scattered voids', (i, j) => (7 * i + 13 * j) % 11 === 0, 3],
    ['a lake', (i, j) => Math.hypot(i - 30, j - 33) < 14, 12],
    ['a missing side', (i) => i > 40, 12],
  ])('%s: real samples stay, and the fill is no pit or spike', (_, isVoid, step) => {
    const source = mapOf(65, 65, (i, j) => (isVoid(i, j) ? Number.NaN : slope(i, j)))
    const before = source.values.slice()
    const ground = groundOf(source)
    const heights = square(0, 64, ground)
    expect(heights.filter((height, i) => !Number.isNaN(before[i]) && height !== before[i])).toEqual([])
    for (let k = 0; k <= 64; k++) {
      expect(steepest(line(0, 64, (x) => ground(x, k)))).toBeLessThan(2 + step)
      expect(steepest(line(0, 64, (z) => ground(k, z)))).toBeLessThan(2 + step)
    }
    expect(source.values).toEqual(before)
  })

  test('the fill does not depend on where it is first asked for', () => {
    const holed = () =>
      groundOf(mapOf(200, 200, (i, j) => (Math.hypot(i - 99, j - 99) < 80 ? Number.NaN : hills(i, j))))
    const [forward, backward] = [holed(), holed()]
    expect(line(0, 199, (k) => forward(k, k))).toEqual(line(0, 199, (k) => backward(199 - k, 199 - k)).reverse())
  })
})

describe('beyond the rim', () => {
  const source = mapOf(9, 7, hills)

  test('the map ends on a plain at its lowest height, or on `outside`', () => {
    expect(groundOf(SMALL, { base: 10 })(3, 1)).toBe(11)
    const ground = groundOf(SMALL, { outside: -5 })
    expect([ground(2, 1), ground(3, 1), ground(0, -1)]).toEqual([32, -5, -5])
  })

  test('tile repeats it with no step', () => {
    const ground = groundOf(source, { tile: true, cellSize: 16 })
    expect(square(-20, 20, (x, z) => ground(x - 3 * 144, z + 112))).toEqual(square(-20, 20, ground))
    expect(steepest(line(-300, 300, (x) => ground(x, 21)))).toBeLessThan(2)
    expect(steepest(line(-300, 300, (z) => ground(21, z)))).toBeLessThan(3)
  })

  test('mirror reflects it about its rim', () => {
    const ground = groundOf(source, { tile: 'mirror', cellSize: 16 })
    const inside = square(0, 40, ground)
    for (const image of [(x, z) => ground(-x, z), (x, z) => ground(256 - x, 192 - z), (x, z) => ground(x - 512, -z)])
      expect(largestGap(square(0, 40, image), inside)).toBeLessThan(1e-4)
    expect(steepest(line(-300, 300, (k) => ground(k, k)))).toBeLessThan(1)
  })

  test('blend leaves the map whole, and joins endless land with no step', () => {
    const ground = groundOf(source, { cellSize: 16, blend: 200, outside: HILLS })
    const { world, terrain } = setup({}, null)
    expect(square(0, 96, ground)).toEqual(square(0, 96, groundOf(source, { cellSize: 16 })))
    expect(line(329, 400, (x) => ground(x, 9))).toEqual(line(329, 400, (x) => heightAt(world, terrain, x, 9)))
    for (const along of [(k) => ground(k, 50), (k) => ground(50, k), (k) => ground(k, k)])
      expect(steepest(line(-400, 500, along))).toBeLessThan(2.5)
  })
})

describe('as a shape like any other', () => {
  const shape = { type: 'heightmap', source: mapOf(129, 129, hills), cellSize: 8, origin: [-512, -512] }

  test.each([{}, { detail: 1, blend: 100, outside: HILLS }, { tile: 'mirror', scale: -1, base: 200 }])(
    'it streams at several levels, whose bounds hold the ground: %j',
    (fields) => {
      const scene = setup({ shape: { ...shape, ...fields }, viewDistance: 1500 }, { position: [0, 130, 0] })
      const { world, terrain, viewer, errors } = scene
      for (const x of [0, 480]) {
        Viewer.write(world, viewer, { position: [x, 130, 0] })
        settle(scene)
        const chunks = chunksOf(world).filter(({ active }) => active)
        expect(new Set(chunks.map(({ level }) => level)).size).toBeGreaterThan(1)
        for (const { min, max } of chunks) {
          const height = heightAt(world, terrain, (min[0] + max[0]) / 2, (min[2] + max[2]) / 2)
          expect(Math.max(min[1] - height, height - max[1])).toBeLessThan(1e-3)
        }
      }
      expect(errors).toEqual([])
    },
  )

  test('rays hit it, and a lone peak too', () => {
    const { world, terrain } = setup({ shape }, null)
    for (const direction of [
      [0, -1, 0],
      [1, -0.3, 0.4],
      [-1, -0.2, -1],
    ]) {
      const [x, y, z] = raycast(world, terrain, [3, 160, 5], direction).point
      expect(y).toBeCloseTo(heightAt(world, terrain, x, z), 4)
    }
    const source = mapOf(301, 9, (i, j) => (i === 277 && j === 3 ? 100 : 0))
    Terrain.write(world, terrain, { shape: { type: 'heightmap', source } })
    expect(raycast(world, terrain, [-50, 90, 3], [1, 0, 0]).point[0]).toBeCloseTo(276.9, 4)
  })

  test('it combines with other shapes', () => {
    const land = landOf({ shape: { type: 'sum', shapes: [shape, 1000] } })
    expect(sampled(land, -512, -512, 1).height[0]).toBeCloseTo(1000 + hills(0, 0), 3)
  })

  test("it can be a biome's shape", () => {
    const biomes = [
      { name: 'real', shape },
      { name: 'flat', shape: 5 },
    ]
    const { world, terrain } = setup({ biomes, biomeAt: (x) => (x < 0 ? 'real' : 'flat'), biomeBlend: 64 }, null)
    expect(heightAt(world, terrain, -400, 0)).toBeCloseTo(hills(14, 64), 3)
    expect(heightAt(world, terrain, 400, 0)).toBe(5)
    expect(steepest(line(-200, 200, (x) => heightAt(world, terrain, x, 0)))).toBeLessThan(6)
  })
})

test.each([
  [{ source: undefined }, /shape\.source is missing/],
  [{ source: 'map.png' }, /shape\.source .*readHeightmap/],
  [{ source: Promise.resolve(SMALL) }, /shape\.source .*await/],
  [{ source: new Uint8Array(64) }, /shape\.source .*readHeightmap/],
  [{ source: { ...SMALL, width: 4 } }, /source\.values.*6 numbers.*needs 8/],
  [{ source: { ...SMALL, width: 1.5 } }, /source\.width is 1\.5/],
  [{ source: { ...SMALL, values: new ArrayBuffer(24) } }, /source\.values.*typed array/],
  [{ source: { ...SMALL, values: [1, 2, 3, 4, 5, '6,5'] } }, /source\.values.*array of numbers/],
  [{ source: mapOf(2, 2, () => Number.NaN) }, /none of them is a height/],
  [{ source: mapOf(2, 2, (i) => (i ? 5 : -3e38)) }, /give noData/],
  [{ scale: 1e5 }, /smaller scale/],
  [{ cellSize: 0 }, /shape\.cellSize is 0/],
  [{ cellSize: [1, -1] }, /shape\.cellSize\[1\] is -1/],
  [{ origin: [0, 0, 0] }, /shape\.origin/],
  [{ tile: 'repeat' }, /shape\.tile .*"mirror"/],
  [{ nodata: 0 }, /noData/],
])('bad config %# is refused with the fix', (fields, message) => {
  const add = () => setup({ shape: { type: 'heightmap', source: SMALL, ...fields } }, null)
  expect(add).toThrow(TerrainError)
  expect(add).toThrow(message)
})

test('an array that is filled again gives a new terrain its new heights', () => {
  const source = { width: 2, height: 2, values: new Float32Array(4) }
  for (const level of [0, 100]) {
    source.values.fill(level)
    const { world, terrain } = setup({ shape: { type: 'heightmap', source } }, null)
    expect(raycast(world, terrain, [0.5, 200, 0.5], [0, -1, 0]).point[1]).toBeCloseTo(level)
  }
})
