import { addEntity } from 'bitecs'
import {
  applyBrush,
  Chunk,
  ColliderAnchor,
  chunkAt,
  chunkMesh,
  collidersOf,
  heightAt,
  raycast,
  redoBrush,
  scatterIn,
  surfaceAt,
  Terrain,
  TerrainSystem,
  undoBrush,
  Viewer,
} from 'triplanar-terrain'
import { expect, test } from 'vitest'
import { chunksOf, createRandom, largestGap, settle, setup } from '../helpers.js'

const RAISE = { tool: 'raise', center: [0, 0, 0], radius: 20, amount: 30 }

const heightsOf = ({ world, terrain }) =>
  Array.from({ length: 6400 }, (_, i) => heightAt(world, terrain, 2 * (i % 80) - 80, 2 * Math.floor(i / 80) - 80))

function randomStrokes(count) {
  const random = createRandom(5)
  const tools = ['raise', 'lower', 'flatten', 'smooth', 'paint', 'clearScatter']
  return Array.from({ length: count }, (_, i) => ({
    tool: tools[i % tools.length],
    center: [120 * random() - 60, 10 * random(), 120 * random() - 60],
    radius: 1 + 40 * random(),
    ...(i % tools.length === 4 && { layer: 'snow' }),
  }))
}

const meshesOf = (world) =>
  new Map(chunksOf(world).map(({ eid, level, x, z }) => [`${level}/${x}/${z}`, chunkMesh(world, eid)]))

function expectSameMeshes(world, other) {
  const expected = meshesOf(other)
  const shared = [...meshesOf(world)].filter(([key]) => expected.has(key))
  expect(shared.length).toBeGreaterThan(100)
  const differs = (key, mesh) =>
    ['positions', 'normals'].some((part) => largestGap(mesh[part], expected.get(key)[part]) > 0)
  expect(shared.filter(([key, mesh]) => differs(key, mesh)).map(([key]) => key)).toEqual([])
}

test('each tool does what it says, at once and on unloaded ground', () => {
  const { world, terrain } = setup({}, null)
  const at = (x) => heightAt(world, terrain, x, 0)
  const [centre, rim] = [at(0), at(20)]
  const touched = applyBrush(world, terrain, RAISE)
  expect([at(0) - centre, at(20) - rim].map(Math.round)).toEqual([30, 0])
  expect(touched).toEqual({ min: [-21, -21], max: [21, 21] })
  applyBrush(world, terrain, { ...RAISE, tool: 'lower', amount: 10 })
  expect(at(0) - centre).toBeCloseTo(20, 4)

  applyBrush(world, terrain, { tool: 'flatten', center: [0, 7, 0], radius: 40, hardness: 1 })
  for (const x of [-39, 0, 12.5, 39]) expect(at(x)).toBeCloseTo(7, 4)
  applyBrush(world, terrain, { ...RAISE, radius: 1, amount: 9 })
  applyBrush(world, terrain, { tool: 'smooth', center: [0, 0, 0], radius: 8, hardness: 1 })
  expect([at(0), at(1), at(2)].map((y) => +y.toFixed(3))).toEqual([8, 8, 7])
})

test('paint covers the rules, mixes, and comes off', () => {
  const { world, terrain } = setup({ shape: 0 }, null)
  const paint = (layer, strength) => {
    applyBrush(world, terrain, { tool: 'paint', center: [0, 0, 0], radius: 9, layer, strength })
    return surfaceAt(world, terrain, 0, 0).layers
  }
  expect(paint('snow', 1)).toMatchObject({ snow: 1, grass: 0 })
  expect(paint('rock', 0.25).snow).toBeCloseTo(0.75, 2)
  expect(paint(null, 1)).toMatchObject({ snow: 0, rock: 0, grass: 1 })
})

test('loaded chunks of every level match those generated after the strokes, and survive unloading', () => {
  const [loaded, later] = [setup(), setup()]
  settle(loaded)
  for (const stroke of randomStrokes(60)) {
    for (const { world, terrain } of [loaded, later]) applyBrush(world, terrain, JSON.parse(JSON.stringify(stroke)))
    TerrainSystem(loaded.world)
  }
  settle(later)
  expect(heightsOf(loaded)).toEqual(heightsOf(later))
  expectSameMeshes(loaded.world, later.world)
  for (const x of [50000, 0]) {
    Viewer.write(loaded.world, loaded.viewer, { position: [x, 10, 0] })
    settle(loaded)
  }
  expectSameMeshes(loaded.world, later.world)
})

test('one pass brings an edit to meshes, bounds and colliders, with no seam', () => {
  const scene = setup({ shape: 0 })
  const { world, terrain } = scene
  ColliderAnchor.write(world, addEntity(world), { radius: 5 })
  settle(scene)
  applyBrush(world, terrain, { ...RAISE, center: [3, 0, 8], amount: 9 })
  expect(raycast(world, terrain, [3, 500, 8], [0, -1, 0]).distance).toBeCloseTo(491)
  expect(raycast(world, terrain, [-400, 5, 8], [1, 0, 0]).distance).toBeLessThan(403)
  TerrainSystem(world)

  const [west, east] = [-1, 1].map((x) => chunkMesh(world, chunkAt(world, terrain, x, 1)))
  const edge = ({ positions, normals }, column) =>
    Array.from({ length: 33 }, (_, row) => 3 * (33 * row + column)).flatMap((at) => [
      positions[at + 1],
      ...normals.subarray(at, at + 3),
    ])
  expect(edge(west, 32)).toEqual(edge(east, 0))
  expect(edge(east, 3)[4 * 8]).toBe(9)
  expect(Chunk.read(world, chunkAt(world, terrain, 1, 1)).max[1]).toBe(9)
  for (const { max } of chunksOf(world).filter(({ x, z }) => x === 0 && z === 0))
    expect(max[1]).toBeGreaterThanOrEqual(9)
  expect(Math.max(...collidersOf(world, terrain).flatMap(({ heights }) => [...heights]))).toBe(9)
})

test('scatter stands on edited ground, and is cleared and restored', () => {
  const { world, terrain } = setup({ scatter: [{ model: 'pine', density: 0.1 }] }, null)
  const pines = () => scatterIn(world, terrain, { min: [-10, -10], max: [10, 10] })[0]
  const { count } = pines()
  applyBrush(world, terrain, { tool: 'clearScatter', center: [0, 0, 0], radius: 17 })
  expect([count > 20, pines().count]).toEqual([true, 0])
  applyBrush(world, terrain, { tool: 'restoreScatter', center: [0, 0, 0], radius: 17 })
  applyBrush(world, terrain, { ...RAISE, hardness: 1 })
  const [x, y, z] = pines().positions
  expect([pines().count, y]).toEqual([count, heightAt(world, terrain, x, z)])
})

test('undo and redo restore every bit, and merged strokes go together', () => {
  const [scene, untouched] = [setup(), setup()]
  const { world, terrain } = scene
  for (const each of [scene, untouched]) settle(each)
  for (const [i, stroke] of randomStrokes(30).entries()) applyBrush(world, terrain, stroke, { merge: i % 10 > 0 })
  TerrainSystem(world)
  const edited = heightsOf(scene)
  const thenNone = (step) => [0, 1, 2, 3].map(() => step(world, terrain) !== null)
  expect(thenNone(undoBrush)).toEqual([true, true, true, false])
  TerrainSystem(world)
  expect(heightsOf(scene)).toEqual(heightsOf(untouched))
  expectSameMeshes(world, untouched.world)
  expect(thenNone(redoBrush)).toEqual([true, true, true, false])
  expect(heightsOf(scene)).toEqual(edited)
})

test('edits ride on a new shape, and refuse a new cell size', () => {
  const { world, terrain } = setup({ shape: 0 }, null)
  applyBrush(world, terrain, RAISE)
  Terrain.write(world, terrain, { shape: 5 })
  expect(() => Terrain.write(world, terrain, { cellSize: 2 })).toThrow(/cellSize.*edits/)
  expect(heightAt(world, terrain, 0, 0)).toBe(35)
})

test.each([
  [{ tool: 'plough' }, /tool.*raise/],
  [{ radius: 0 }, /radius/],
  [{ radius: 513 }, /radius.*512/],
  [{ center: [0, Number.NaN, 0] }, /center/],
  [{ tool: 'paint', layer: 'moss', amount: undefined }, /layer.*snow/],
])('the stroke %j is refused, and changes nothing', (patch, message) => {
  const { world, terrain } = setup({ shape: 0 }, null)
  expect(() => applyBrush(world, terrain, JSON.parse(JSON.stringify({ ...RAISE, ...patch })))).toThrow(message)
  expect([heightAt(world, terrain, 0, 0), undoBrush(world, terrain)]).toEqual([0, null])
})

test('weak paint keeps a soft rim, however often it is laid', () => {
  const { world, terrain } = setup({ shape: 0 }, null)
  for (let i = 0; i < 120; i++)
    applyBrush(world, terrain, { tool: 'paint', layer: 'snow', center: [0, 0, 0], radius: 9.5, strength: 0.05 })
  expect([0, 9].map((x) => Math.round(10 * surfaceAt(world, terrain, x, 0).layers.snow))).toEqual([10, 0])
})

test('paint that is undone frees its channel, and a stroke that changes nothing is no edit', () => {
  const layersNamed = (prefix) => Array.from({ length: 8 }, (_, i) => ({ name: prefix + i, color: '#ffffff' }))
  const { world, terrain } = setup({ layers: layersNamed('a') }, null)
  const paint = (layer) => applyBrush(world, terrain, { tool: 'paint', layer, center: [0, 0, 0], radius: 5 })
  for (const { name } of layersNamed('a')) paint(name)
  Terrain.write(world, terrain, { layers: layersNamed('b') })
  expect(() => paint('a1')).toThrow('b0')
  expect(() => paint('b1')).toThrow('8 layers')
  while (undoBrush(world, terrain));
  paint('b1')
  expect(surfaceAt(world, terrain, 0, 0).layers.b1).toBe(1)
  undoBrush(world, terrain)
  paint(null)
  expect(() => Terrain.write(world, terrain, { cellSize: 2 })).not.toThrow()
})

test('small strokes add up on high ground, and smoothing leaves a plateau as it is', () => {
  const { world, terrain } = setup({ shape: 1000 }, null)
  applyBrush(world, terrain, { tool: 'smooth', center: [32, 0, 32], radius: 20, strength: 0.3 })
  expect(heightAt(world, terrain, 32, 32)).toBe(1000)
  for (let i = 0; i < 10; i++) applyBrush(world, terrain, { ...RAISE, amount: 0.1 })
  expect(heightAt(world, terrain, 0, 0)).toBeCloseTo(1001, 3)
})
