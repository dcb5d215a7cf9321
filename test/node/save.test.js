import { readFileSync } from 'node:fs'
import { createWorld, getAllEntities } from 'bitecs'
import {
  addViewer,
  applyBrush,
  chunkAt,
  heightAt,
  loadTerrain,
  raycast,
  SlopeLayer,
  saveTerrain,
  scatterIn,
  surfaceAt,
  Terrain,
  TriplanarMaterial,
} from 'triplanar-terrain'
import * as presets from 'triplanar-terrain/presets'
import { expect, test } from 'vitest'
import { HILLS, settle, setup } from '../helpers.js'

async function loaded(bytes, options) {
  const world = createWorld()
  return { world, terrain: await loadTerrain(world, bytes, { workers: 0, timeBudget: 1000, ...options }) }
}

const surfacesOf = ({ world, terrain }) =>
  Array.from({ length: 200 }, (_, i) => surfaceAt(world, terrain, 0.7 * i - 70, 0.3 * i - 30))

test('a heightmap, pixels, overrides and edits all come back, as they were at the call', async () => {
  const source = {
    width: 9,
    height: 5,
    values: Float32Array.from({ length: 45 }, (_, i) => (i === 7 ? Number.NaN : i % 7)),
  }
  const scene = setup({
    shape: { type: 'heightmap', source, cellSize: [4, 6], blend: 20, outside: HILLS },
    textures: { own: { albedo: { width: 1, height: 1, data: new Uint8Array([1, 2, 3, 4]) } } },
    scatter: [{ model: 'pine', density: 0.05 }],
  })
  const { world, terrain } = scene
  settle(scene)
  TriplanarMaterial.write(world, chunkAt(world, terrain, 1, 1), { sharpness: 9 })
  SlopeLayer.write(world, chunkAt(world, terrain, 1, 1), { layers: [{ texture: 'own' }] })
  applyBrush(world, terrain, { tool: 'raise', center: [-9, 0, 0], radius: 30 })
  applyBrush(world, terrain, { tool: 'paint', center: [-20, 0, -9], radius: 30, layer: 'snow' })
  applyBrush(world, terrain, { tool: 'clearScatter', center: [0, 0, 0], radius: 15 })
  const region = { min: [-30, -30], max: [30, 30] }
  const [surfaces, scatter] = [surfacesOf(scene), scatterIn(world, terrain, region)]
  const saving = saveTerrain(world, terrain)
  applyBrush(world, terrain, { tool: 'raise', center: [0, 0, 0], radius: 30 })

  const copy = await loaded(await saving)
  expect(surfacesOf(copy)).toEqual(surfaces)
  expect(scatterIn(copy.world, copy.terrain, region)).toEqual(scatter)
  expect(Terrain.read(copy.world, copy.terrain)).toMatchObject(Terrain.read(world, terrain))
  addViewer(copy.world, { position: [0, 10, 0] })
  settle(copy)
  expect(TriplanarMaterial.read(copy.world, chunkAt(copy.world, copy.terrain, 1, 1)).sharpness).toBe(9)
})

test.each(Object.entries(presets))('the preset %s comes back', async (_, preset) => {
  const scene = setup({ shape: undefined, ...preset }, null)
  expect(surfacesOf(await loaded(await saveTerrain(scene.world, scene.terrain)))).toEqual(surfacesOf(scene))
})

test('what cannot be saved is asked for again', async () => {
  const shape = (x) => x / 2
  const { world, terrain } = setup({ biomes: [{ name: 'ramp', shape }] }, null)
  const bytes = await saveTerrain(world, terrain)
  await expect(loaded(bytes)).rejects.toThrow('"biomes[0].shape": a function')
  await expect(loaded(bytes, { provide: { shape } })).rejects.toThrow('biomes[0].shape')
  const copy = await loaded(bytes, { provide: { 'biomes[0].shape': shape } })
  expect(heightAt(copy.world, copy.terrain, 8, 0)).toBe(4)
})

const SAVED = new Uint8Array(readFileSync('test/saved/version-1.terrain'))

test('a file of format version 1 opens to the heights that it was saved with', async () => {
  const { world, terrain } = await loaded(SAVED)
  const expected = JSON.parse(readFileSync('test/saved/version-1.json', 'utf8'))
  expect(expected.map(([x, , z]) => [x, heightAt(world, terrain, x, z), z])).toEqual(expected)
  expect(surfaceAt(world, terrain, 10, 10).layers.snow).toBe(1)
})

test('a file of format version 1 opens to the caves, digs and fills that it was saved with', async () => {
  const { world, terrain } = await loaded(readFileSync('test/saved/version-1-caves.terrain'))
  for (const [x, z, surfaces] of JSON.parse(readFileSync('test/saved/version-1-caves.json', 'utf8'))) {
    for (const [i, y] of surfaces.entries())
      expect(raycast(world, terrain, [x, (surfaces[i - 1] ?? 1e4) - 0.01, z], [0, -1, 0]).point[1]).toBeCloseTo(y, 2)
  }
})

test.each([
  ['empty', new Uint8Array(), /truncated/],
  ['cut short', SAVED.subarray(0, -1), /truncated/],
  ['changed', SAVED.with(99, ~SAVED[99]), /checksum/],
  ['newer', SAVED.with(8, 2), /version 2.*newer/],
  ['of another kind', new TextEncoder().encode('{ "seed": 1 }'), /not a saved terrain/],
])('a file that is %s is refused, and the world is as it was', async (_, bytes, message) => {
  const { world } = setup()
  const before = getAllEntities(world)
  await expect(loadTerrain(world, bytes)).rejects.toThrow(message)
  expect(getAllEntities(world)).toEqual(before)
})
