import { readFileSync } from 'node:fs'
import Ajv from 'ajv'
import { createWorld, getAllEntities } from 'bitecs'
import { addTerrain, parseConfig, Terrain, TerrainError } from 'triplanar-terrain'
import * as presets from 'triplanar-terrain/presets'
import { describe, expect, test } from 'vitest'
import { setup } from '../helpers.js'

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i))
const loop = { type: 'erode' }
loop.shape = loop

test.each([
  [{ cellSize: Number.NaN }, 'cellSize is NaN; use a number from 0.01 to 1000'],
  [{ sead: 1 }, /^sead is an unknown key; the keys here are .*seed/],
  [{ seed: Infinity }, 'seed is Infinity'],
  [{ shape: { type: 'fmb' } }, /^shape.type is "fmb"; use one of "fbm"/],
  [
    { shape: { type: 'sum', shapes: [1, { type: 'fbm', octaves: 99 }] } },
    'shape.shapes[1].octaves is 99; use a whole number from 1 to 16',
  ],
  [{ shape: { type: 'warp' } }, 'shape.shape is missing'],
  [
    {
      shape: {
        type: 'curve',
        shape: 0,
        points: [
          [1, 0],
          [0, 0],
        ],
      },
    },
    'sort the [input, output] pairs',
  ],
  [{ shape: loop }, 'at most 256 parts'],
  [
    { layers: [{ texture: 'grass' }, { texture: 'rock', slope: { min: 135, max: 90 } }] },
    'layers[1].slope.min is 135; that is above max 90, so swap them',
  ],
  [{ layers: [{ texture: 'gras' }] }, /^layers\[0\].texture is "gras"; add it to textures, or use one of "grass"/],
  [{ layers: [{ texture: 'constructor' }] }, 'add it to textures'],
  [{ layers: [{ name: 'bare' }] }, 'a texture, a color, or both'],
  [{ layers: [{ color: 'red' }] }, 'layers[0].color is "red"; use a colour of six digits, such as'],
  [{ layers: new Array(1e7) }, 'layers is a list of 10000000; use a list of 1 to 8'],
  [
    { textures: { a: { albedo: { width: 2, height: 2, data: new Uint8Array(12) } } } },
    'it has 12 bytes, but RGBA at this size needs 16',
  ],
  [{ biomes: [{ name: 'a' }, { name: 'a' }] }, 'biomes[1].name is "a"; biomes[0] has that name'],
  [{ biomes: many(17, (i) => ({ name: `b${i}` })) }, 'use a list of 0 to 16'],
  [{ cellSize: 0.01, viewDistance: 1e6 }, 'or larger cells'],
  [
    {
      textures: Object.fromEntries(many(40, (i) => [`t${i}`, {}])),
      biomes: many(5, (b) => ({ name: `b${b}`, layers: many(8, (i) => ({ texture: `t${8 * b + i}` })) })),
    },
    'biomes[4].layers[0].texture is "t32"; use at most 32 textures',
  ],
  [[], 'the config is []; use an object'],
])('bad config %# is refused with its path, value and fix, and changes nothing', (config, message) => {
  const { world, terrain } = setup({}, null)
  const before = Terrain.read(world, terrain)
  expect(() => addTerrain(world, config)).toThrow(message)
  expect(() => Terrain.write(world, terrain, config)).toThrow(TerrainError)
  expect(Terrain.read(world, terrain)).toBe(before)
  expect(getAllEntities(world)).toEqual([terrain])
})

test('options and worlds are checked too', () => {
  expect(() => addTerrain(createWorld(), {}, { workers: -1 })).toThrow('workers is -1')
  expect(() => addTerrain({})).toThrow('createWorld()')
})

describe('parseConfig', () => {
  test.each([
    ['a byte order mark', '\uFEFF{"seed":"é"}'],
    ['comments, CRLF and a trailing comma', '// mine\r\n{\r\n  "seed": "é", /* ! */\r\n}\r\n'],
    ['bytes', new TextEncoder().encode('\uFEFF{"seed":"é"}')],
  ])('reads %s', (_, source) => expect(parseConfig(source)).toEqual(parseConfig('{"seed":"é"}')))

  test.each([
    ['{\n  "seed": 1\n  "cellSize": 2\n}', 'line 3, column 3: comma expected'],
    ['{ "seed": ', 'line 1, column 11: value expected at the end of the text'],
    ['{ “seed”: 1 }', 'line 1, column 3'],
    [Buffer.from('\uFEFF{}', 'utf16le'), 'save it as UTF-8'],
    [Buffer.from('{"seed":"é"}', 'latin1'), 'save it as UTF-8'],
    ['{ "seed": [] }', 'seed is []'],
  ])('says where %j is wrong', (source, message) => expect(() => parseConfig(source)).toThrow(message))
})

describe('presets and the JSON Schema', () => {
  const isValid = new Ajv({ strict: false }).compile(JSON.parse(readFileSync('dist/schema.json', 'utf8')))

  test.each(Object.entries(presets))(
    '%s is plain data that the schema accepts, also with its defaults filled in',
    (_, preset) => {
      const config = parseConfig(JSON.stringify(preset))
      expect(JSON.parse(JSON.stringify(preset))).toEqual(preset)
      expect(parseConfig(JSON.stringify(config))).toEqual(config)
      expect([isValid(preset), isValid(JSON.parse(JSON.stringify(config)))]).toEqual([true, true])
    },
  )

  test.each([
    { sead: 1 },
    { shape: { type: 'erode', shape: { type: 'fbm', octaves: 0 } } },
    { layers: [{ color: 'red' }] },
  ])('the schema rejects %j', (config) => expect(isValid(config)).toBe(false))
})
