import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { deflateSync } from 'node:zlib'
import { writeArrayBuffer } from 'geotiff'
import { applyBrush, heightAt, TerrainError } from 'triplanar-terrain'
import { exportHeightmap, readHeightmap } from 'triplanar-terrain/heightmap'
import { describe, expect, test } from 'vitest'
import { geotiffShape } from '../../demos/recipes/geotiff.ts'
import { createRandom, largestGap, mean, setup } from '../helpers.js'
import { COLOR, png } from './png-fixture.js'

const grid = (width, height, at) =>
  Array.from({ length: width * height }, (_, i) => at(i % width, Math.floor(i / width)))
const valuesOf = async (bytes, options) => Array.from((await readHeightmap(bytes, options)).values)

async function refusal(promise) {
  const error = await promise.then(
    () => 'no error',
    (reason) => reason,
  )
  expect(error).toBeInstanceOf(TerrainError)
  return error.message
}

describe('PNG', () => {
  const size = { width: 19, height: 11 }
  const colourChunks = [
    ['gAMA', [0, 0, 177, 143]],
    ['sRGB', [0]],
    ['iCCP', [...Buffer.from('profile\0\0'), ...deflateSync(Buffer.alloc(200))]],
    ['tEXt', Buffer.from('Software\0a paint program')],
  ]
  const layouts = {
    grey: (value) => value,
    rgb: (value) => [value, value, value],
    greyAlpha: (value) => [value, 200],
    rgba: (value) => [value, value, value, 200],
  }

  describe.each([{}, { interlaced: true }, { chunks: colourChunks }])('variant %#', (variant) => {
    test.each(Object.keys(layouts).flatMap((name) => [8, 16].map((depth) => [name, depth])))(
      '%s of %i bits gives the stored numbers',
      async (name, depth) => {
        const stored = (i, j) => (3001 * i + 517 * j) % 2 ** depth
        const pixel = (i, j) => layouts[name](stored(i, j))
        const map = await readHeightmap(png({ ...size, ...variant, depth, color: COLOR[name], pixel }))
        expect(map).toEqual({ ...size, values: Float32Array.from(grid(19, 11, stored)) })
      },
    )
  })

  describe('few bits a pixel', () => {
    test.each([1, 2, 4, 8])('a palette of %i bits gives its greys, not its indices', async (depth) => {
      const pixel = (i, j) => (i + 7 * j + (i >> 2)) % 2 ** depth
      const chunks = [['PLTE', grid(3, 2 ** depth, (_, index) => 255 - index)]]
      const bytes = png({ ...size, interlaced: depth === 8, depth, color: COLOR.palette, chunks, pixel })
      expect(await valuesOf(bytes)).toEqual(grid(19, 11, (i, j) => 255 - pixel(i, j)))
    })

    test.each([1, 2, 4])('grey of %i bits is widened to 8', async (depth) => {
      const pixel = (i, j) => (i + 7 * j) % 2 ** depth
      for (const [width, height] of [Object.values(size), [1, 1], [2, 9], [9, 1]]) {
        const widened = grid(width, height, (i, j) => (255 * pixel(i + 1, j)) / (2 ** depth - 1))
        const bytes = png({ width, height, depth, pixel: (i, j) => pixel(i + 1, j) })
        expect(await valuesOf(bytes)).toEqual(widened)
      }
    })

    test('interlaced, they are refused and not misread', async () => {
      const bytes = png({ ...size, interlaced: true, depth: 4, pixel: (i) => i % 16 })
      expect(await refusal(readHeightmap(bytes))).toMatch(/without interlacing/)
    })
  })

  const row = (pixels, rest) => png({ width: pixels.length, height: 1, pixel: (i) => pixels[i], ...rest })

  test('range maps the lowest and highest number exactly, and noData is a stored number', async () => {
    expect(await valuesOf(row([0, 65535], { depth: 16 }), { range: [0, 28] })).toEqual([0, 28])
    expect(await valuesOf(row([0, 51, 255, 7]), { range: [-100, 400], noData: 7 })).toEqual([-100, 0, 400, Number.NaN])
  })

  test.each([
    [
      'alpha',
      [
        [9, 0],
        [5, 1],
        [5, 255],
      ],
      { color: COLOR.greyAlpha },
    ],
    ['a grey key', [9, 5, 5], { chunks: [['tRNS', [0, 9]]] }],
    [
      'a colour key',
      [
        [255, 0, 255],
        [5, 5, 5],
        [5, 5, 5],
      ],
      { color: COLOR.rgb, chunks: [['tRNS', [0, 255, 0, 0, 0, 255]]] },
    ],
    [
      'a palette',
      [0, 1, 1],
      {
        color: COLOR.palette,
        chunks: [
          ['PLTE', [255, 0, 255, 5, 5, 5]],
          ['tRNS', [0]],
        ],
      },
    ],
  ])('a pixel made transparent by %s is no data', async (_, pixels, rest) => {
    expect(await valuesOf(row(pixels, rest))).toEqual([Number.NaN, 5, 5])
  })

  test.each([
    [
      'terrain-rgb',
      [
        [1, 134, 160],
        [1, 134, 140],
        [2, 25, 39],
      ],
      [0, -2, Math.fround(3751.1)],
    ],
    [
      'terrarium',
      [
        [128, 0, 0],
        [127, 254, 0],
        [135, 4, 32],
      ],
      [0, -2, 1796.125],
    ],
  ])('%s gives metres, however the colours are stored', async (format, colours, metres) => {
    const files = [
      row(colours, { color: COLOR.rgb }),
      row(
        colours.map((rgb) => [...rgb, 255]),
        { color: COLOR.rgba, interlaced: true },
      ),
      row(
        colours.map((rgb) => rgb.map((value) => 257 * value)),
        { color: COLOR.rgb, depth: 16 },
      ),
      row([0, 1, 2], { color: COLOR.palette, depth: 2, chunks: [['PLTE', colours.flat()]] }),
    ]
    for (const bytes of files) {
      expect(await valuesOf(bytes, { format })).toEqual(metres)
      expect(await refusal(readHeightmap(bytes))).toMatch(/format: "terrain-rgb" or "terrarium"/)
    }
    expect(await refusal(readHeightmap(files[0], { format, range: [0, 1] }))).toMatch(/^range .*leave it out/)
    expect(await refusal(readHeightmap(row([1, 2]), { format }))).toMatch(/leave format out/)
  })

  const plain = png({ ...size, depth: 16, pixel: (i, j) => 999 * i + j })

  test('any view of the bytes will do, and they are left as they were', async () => {
    const padded = Uint8Array.from([7, ...plain, 7])
    const expected = grid(19, 11, (i, j) => 999 * i + j)
    for (const bytes of [padded.subarray(1, -1), new DataView(padded.buffer, 1), padded.slice(1, -1).buffer])
      expect(await valuesOf(bytes)).toEqual(expected)
    expect([...padded]).toEqual([7, ...plain, 7])
  })

  test('a file cut anywhere, or with a flipped bit, is an error', async () => {
    for (let length = 8; length < plain.length; length += 3)
      expect(await refusal(readHeightmap(plain.subarray(0, length)))).toMatch(/truncated/)
    expect(await refusal(readHeightmap(plain.map((byte, i) => byte ^ (i === 60))))).toMatch(/damaged/)
  })

  test.each([
    [19, 12],
    [0, 0],
    [19, 0],
  ])('pixels that do not fit a header of %i × %i are an error', async (...claims) => {
    for (const rest of [{}, { interlaced: true }])
      expect(await refusal(readHeightmap(png({ ...size, ...rest, claims, pixel: () => 1 })))).toMatch(/damaged/)
  })

  test('a size past the limit is refused from the header alone', async () => {
    const header = (claims) => row([1], { claims }).subarray(0, 33)
    for (const claims of [
      [16386, 1],
      [12000, 12000],
      [2 ** 31, 2 ** 31],
    ])
      expect(await refusal(readHeightmap(header(claims)))).toMatch(/the limits are 16385 a side/)
    expect(await refusal(readHeightmap(header([8193, 8193])))).toMatch(/truncated/)
  })

  test.each([
    ['an unknown file', Buffer.alloc(8), {}, /format: "raw16"/],
    ['an empty file', Buffer.alloc(0), {}, /empty/],
    ['a TIFF', Buffer.from('II*\0abcd'), {}, /geotiff/],
    ['a JPEG', Buffer.from([255, 216, 255, 224, 0, 16]), {}, /JPEG/],
    ['a PNG as RAW', plain, { format: 'raw16' }, /this is a PNG/],
    ['a path', 'map.png', {}, /Uint8Array/],
    ['a misspelt option', plain, { nodata: 0 }, /noData/],
    ['an unknown format', plain, { format: 'r16' }, /raw16/],
  ])('%s gets an error with the fix', async (_, bytes, options, message) => {
    expect(await refusal(readHeightmap(bytes, options))).toMatch(message)
  })
})

describe('RAW', () => {
  const hills = (i, j) => 400 + 200 * Math.sin(i / 13 + j / 31) + 150 * Math.cos(j / 9)
  const TYPES = { raw16: Uint16Array, raw32: Float32Array, hgt: Int16Array }

  function raw(format, byteOrder, values) {
    const bytes = Buffer.from(TYPES[format].from(values).buffer)
    return byteOrder === 'little' ? bytes : format === 'raw32' ? bytes.swap32() : bytes.swap16()
  }

  describe.each(['little', 'big'])('%s-endian', (byteOrder) => {
    test.each([
      ['raw16', 'the full range', (i, j) => Math.round(80 * hills(i, j))],
      ['raw16', 'whole metres', (i, j) => Math.round(hills(i, j))],
      ['raw16', 'an island', (i, j) => Math.max(0, Math.round(30000 - 997 * Math.hypot(i - 60, j - 50)))],
      ['raw32', 'metres', (i, j) => Math.fround(hills(i, j) - 300)],
      ['raw32', 'whole metres', (i, j) => Math.round(hills(i, j))],
      ['raw32', '0 to 1', (i, j) => Math.fround(hills(i, j) / 800)],
      ['raw32', 'scattered voids', (i, j) => ((7 * i + 13 * j) % 101 ? Math.fround(hills(i, j)) : -9999)],
    ])('%s with %s is read with no options but the format', async (format, _, at) => {
      const values = grid(128, 128, at)
      const map = await readHeightmap(raw(format, byteOrder, values), { format })
      expect([map.width, map.height, largestGap(map.values, values)]).toEqual([128, 128, 0])
    })

    test.each([
      [256, 64],
      [64, 256],
      [512, 32],
      [192, 48],
      [144, 64],
      [150, 96],
      [100, 37],
    ])('%i × %i asks for the width, and either side will do', async (width, height) => {
      const values = grid(width, height, (i, j) => Math.round(80 * hills(i, j)))
      const bytes = raw('raw16', byteOrder, values)
      expect(await refusal(readHeightmap(bytes, { format: 'raw16' }))).toMatch(/option width/)
      for (const side of [{ width }, { height }]) {
        const map = await readHeightmap(bytes, { format: 'raw16', ...side })
        expect([map.width, map.height, largestGap(map.values, values)]).toEqual([width, height, 0])
      }
    })
  })

  test('where the bytes cannot tell their order, the error asks for it', async () => {
    const bytes = Uint8Array.of(9, 1, 2).subarray(1)
    expect(await valuesOf(bytes, { format: 'raw16', byteOrder: 'little' })).toEqual([513])
    expect(await valuesOf(bytes, { format: 'raw16', byteOrder: 'big' })).toEqual([258])
    const random = createRandom(1)
    for (const unclear of [bytes, Uint8Array.from({ length: 8192 }, () => 256 * random())])
      expect(await refusal(readHeightmap(unclear, { format: 'raw16' }))).toMatch(/option byteOrder/)
    expect(await valuesOf(new Uint8Array(8), { format: 'raw16' })).toEqual([0, 0, 0, 0])
  })

  test('.hgt is signed, and voids become NaN', async () => {
    const values = [459, -32768, -2, 8848]
    const expected = [459, Number.NaN, -2, 8848]
    expect(await valuesOf(raw('hgt', 'big', values), { format: 'hgt' })).toEqual(expected)
    expect(await valuesOf(raw('hgt', 'little', values), { format: 'hgt', byteOrder: 'little' })).toEqual(expected)
  })

  test('the no-data marks of float files become NaN', async () => {
    const bytes = raw('raw32', 'little', [-3.4028235e38, Infinity, -9999.9, 5])
    const options = { format: 'raw32', byteOrder: 'little', width: 2, noData: -9999.9 }
    expect(await valuesOf(bytes, options)).toEqual([Number.NaN, Number.NaN, Number.NaN, 5])
  })

  test.each(Object.keys(TYPES))('a truncated or oversize %s file is an error', async (format) => {
    const bytes = raw(format, 'big', grid(32, 32, hills))
    for (const cut of [1, 4, 100])
      for (const size of [{}, { width: 32 }, { width: 32, height: 32 }])
        expect(await refusal(readHeightmap(bytes.subarray(0, -cut), { format, ...size }))).toMatch(/truncated/)
    expect(await refusal(readHeightmap(new Uint8Array(80000), { format, width: 1 }))).toMatch(/the limits are/)
  })
})

describe('export', () => {
  const region = { min: [-70, 33], max: [80, 103] }

  test.each(['png', 'raw16'])('%s round-trips within one step, edits included', async (format) => {
    const { world, terrain } = setup({}, null)
    const before = heightAt(world, terrain, 0, 60)
    applyBrush(world, terrain, { tool: 'raise', center: [0, 0, 60], radius: 20, amount: 9 })
    expect(heightAt(world, terrain, 0, 60)).toBeGreaterThan(before)
    for (const [cellSize, ...size] of [
      [undefined, 151, 71],
      [2.5, 61, 29],
    ]) {
      const { bytes, width, height, range, ...rest } = await exportHeightmap(world, terrain, {
        ...region,
        format,
        cellSize,
      })
      const map = await readHeightmap(bytes, { format, width, range })
      expect([width, height, map.width, map.height, rest.cellSize]).toEqual([...size, ...size, cellSize ?? 1])
      const truth = grid(width, height, (i, j) =>
        heightAt(world, terrain, -70 + i * rest.cellSize, 33 + j * rest.cellSize),
      )
      expect(largestGap(map.values, truth)).toBeLessThan((range[1] - range[0]) / 65535)
    }
  })

  test.each([
    ['flat ground', 12.5],
    ['a gentle slope high up', (x, z) => 8000 + x / 1000 + z / 7000],
  ])('%s round-trips', async (_, shape) => {
    const { world, terrain } = setup({ shape }, null)
    const { bytes, width, height, range } = await exportHeightmap(world, terrain, region)
    const truth = grid(width, height, (i, j) => Math.fround(heightAt(world, terrain, i - 70, j + 33)))
    expect(largestGap(await valuesOf(bytes, { range }), truth)).toBeLessThanOrEqual((range[1] - range[0]) / 65535)
  })

  test.each([
    [{ min: [0, 0], max: [-1, 5] }, /^max is/],
    [{ min: [0, 0], max: [1e6, 1e6] }, /the limits are/],
    [{ min: [0, 0] }, /^max is missing/],
    [{ ...region, format: 'jpeg' }, /raw16/],
  ])('refuses %j', async (options, message) => {
    const { world, terrain } = setup({}, null)
    expect(await refusal(exportHeightmap(world, terrain, options))).toMatch(message)
  })
})

describe.each([
  ['import', (options) => readHeightmap(png({ width: 9, height: 9, pixel: (i) => i }), options)],
  [
    'export',
    (options, { world, terrain } = setup({}, null)) =>
      exportHeightmap(world, terrain, { min: [0, 0], max: [200, 200], ...options }),
  ],
])('an %s', (_, run) => {
  test('reports progress that rises from 0 to 1', async () => {
    const shares = []
    await run({ onProgress: (share) => shares.push(share) })
    expect([shares[0], shares.at(-1), shares.length > 2]).toEqual([0, 1, true])
    expect(shares).toEqual(shares.toSorted((a, b) => a - b))
  })

  test.each([0, 0.5])('can be cancelled from a share of %f', async (from) => {
    const controller = new AbortController()
    const reason = new Error('enough')
    const onProgress = (share) => share >= from && controller.abort(reason)
    await expect(run({ signal: controller.signal, onProgress })).rejects.toBe(reason)
  })
})

describe('the GeoTIFF recipe', () => {
  const tiff = (values, tags) => writeArrayBuffer(Float32Array.from(values), { width: 3, height: 2, ...tags })
  const projected = {
    GTModelTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: 32633,
    ModelPixelScale: [10, 20, 0],
    ModelTiepoint: [0, 0, 0, 5e5, 6e6, 0],
  }

  test.each([
    ['-9999', -9999],
    ['-3.4028234663852886e+38', -3.4028234663852886e38],
    ['nan', Number.NaN],
  ])('honours a no-data value of %s', async (text, mark) => {
    const shape = await geotiffShape(tiff([459, 460, 461, 462, mark, 464], { ...projected, GDAL_NODATA: `${text}\0` }))
    const { world, terrain } = setup({ shape }, null)
    expect([heightAt(world, terrain, 20, 0), heightAt(world, terrain, 0, 20)]).toEqual([461, 462])
    expect(Math.abs(heightAt(world, terrain, 10, 20) - 461.5)).toBeLessThan(2.5)
  })

  test('turns degrees into metres', async () => {
    const tags = {
      GTModelTypeGeoKey: 2,
      GeographicTypeGeoKey: 4326,
      ModelPixelScale: [0.001, 0.001, 0],
      ModelTiepoint: [0, 0, 0, 11, 60.001, 0],
    }
    const bytes = tiff([1, 2, 3, 4, 5, 6], tags)
    expect(largestGap((await geotiffShape(bytes)).cellSize, [55.6, 111.2])).toBeLessThan(0.01)
    expect((await geotiffShape(bytes, 30)).cellSize).toBe(30)
  })
})

const FOLDER = new URL('../../../shared/data/heightmaps/', import.meta.url)

describe.skipIf(!existsSync(FOLDER))('real files', () => {
  // By GDAL: the side, then the min, max and mean, then samples by column and row.
  const FILES = [
    ['stride_512.png', {}, 512, [26982, 61279, 38007.783], { '0,0': 29982, '511,0': 30004, '0,511': 57105 }],
    ['winding_valley_513.png', {}, 513, [6, 255, 110.966], { '0,0': 39, '512,0': 47, '0,512': 59 }],
    [
      'gameplay_256.r16',
      { format: 'raw16' },
      256,
      [4500, 48308, 21960.374],
      { '0,0': 21914, '255,0': 6834, '0,255': 25215 },
    ],
    ['fuji.png', { format: 'terrain-rgb' }, 512, [13.7, 3751, 929.258], { '0,0': 497.8, '511,0': 961, '0,511': 389.6 }],
    [
      'grand_canyon_11-385-803.png',
      { format: 'terrarium' },
      256,
      [715.168, 2488.953, 1478.966],
      { '0,0': 1796.125, '255,0': 2477.832 },
    ],
    ['N57E011.hgt', { format: 'hgt' }, 1201, [-6, 163, 4.393], { '1187,332': -6, '1200,0': 124 }],
    ['dem_squared.tif', null, 129, [65.358, 318.441, 166.421], { '0,0': 215.823, '0,128': 142.227 }],
  ]
  const bytesOf = (name) => Uint8Array.from(readFileSync(new URL(name, FOLDER))).buffer

  test('every file is checked', () => {
    expect(readdirSync(FOLDER).sort()).toEqual(FILES.map(([name]) => name).sort())
  })

  test.each(FILES)('%s gives the values that GDAL does', async (name, options, side, summary, samples) => {
    const shape = options
      ? { type: 'heightmap', source: await readHeightmap(bytesOf(name), options) }
      : await geotiffShape(bytesOf(name))
    const { width, height, values } = shape.source
    const real = values.filter((value) => !Number.isNaN(value) && value !== shape.noData).sort()
    expect([width, height]).toEqual([side, side])
    expect(largestGap([real[0], real.at(-1), mean(real)], summary)).toBeLessThan(1e-3)
    const { world, terrain } = setup({ shape: { ...shape, cellSize: 1 } }, null)
    for (const [place, value] of Object.entries(samples))
      expect(heightAt(world, terrain, ...place.split(',').map(Number))).toBeCloseTo(value, 2)
  })

  test('all 16 bits are kept', async () => {
    expect(new Set(await valuesOf(bytesOf('stride_512.png'))).size).toBe(13972)
  })

  test.each(FILES.slice(0, 6))('%s as RAW tells its own byte order and size', async (name, options) => {
    const { values, width } = await readHeightmap(bytesOf(name), options)
    for (const bytes of [Buffer.from(values.buffer), Buffer.from(values.slice().buffer).swap32()]) {
      const map = await readHeightmap(bytes, { format: 'raw32' })
      expect([map.width, Buffer.from(map.values.buffer).equals(Buffer.from(values.buffer))]).toEqual([width, true])
    }
  })
})
