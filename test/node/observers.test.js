import { addComponent, addEntity, observe, onAdd, onRemove, removeEntity } from 'bitecs'
import { mat4 } from 'gl-matrix'
import {
  bindPosition,
  Chunk,
  chunkAt,
  Grounded,
  SlopeLayer,
  setLayer,
  Terrain,
  TerrainSystem,
  TriplanarMaterial,
  terrainStatus,
  Viewer,
} from 'triplanar-terrain'
import { expect, test } from 'vitest'
import { chunksOf, settle, setup } from '../helpers.js'

test.each([
  ['onAdd', onAdd],
  ['onRemove', onRemove],
])('removing the terrain inside %s of a chunk leaves no chunk', (_, hook) => {
  const scene = setup()
  const { world, terrain, viewer } = scene
  settle(scene)
  let calls = 0
  observe(world, hook(Chunk), () => ++calls === 3 && removeEntity(world, terrain))
  Viewer.write(world, viewer, { position: [9000, 10, 0] })
  for (let pass = 0; pass < 5; pass++) TerrainSystem(world)
  expect(calls).toBeGreaterThanOrEqual(3)
  expect(chunksOf(world)).toEqual([])
})

test('a view matrix wins over a position until it is null, unless they differ only by rounding', () => {
  const { world, viewer } = setup()
  const positionAfter = (patch) => {
    Viewer.write(world, viewer, patch)
    return Viewer.read(world, viewer).position
  }
  const viewFrom = (x) => mat4.fromTranslation(mat4.create(), [-x, -50, -4])
  expect(positionAfter({ view: viewFrom(500) })).toEqual([500, 50, 4])
  expect(positionAfter({ view: null })).toEqual([0, 10, 0])
  expect(positionAfter({ view: viewFrom(9e6 + 0.25), position: [9e6 + 0.25, 50, 4] })).toEqual([9e6 + 0.25, 50, 4])
})

test('an orthographic zoom makes the terrain unready', () => {
  const zoom = (half) => ({ projection: mat4.ortho([], -half, half, -half, half, 1, 9000) })
  const scene = setup({}, { position: [0, 4000, 0], target: [0, 0, 0], ...zoom(3000) })
  settle(scene)
  Viewer.write(scene.world, scene.viewer, zoom(10))
  expect(terrainStatus(scene.world, scene.terrain).ready).toBe(false)
})

test('a position that is not a number names its entity', () => {
  const { world } = setup()
  const Position = { x: [], y: [], z: [] }
  const eid = addEntity(world)
  addComponent(world, eid, Position)
  Grounded.write(world, eid, {})
  bindPosition(world, Position)
  Position.x[eid] = Position.y[eid] = Position.z[eid] = Number.NaN
  expect(() => TerrainSystem(world)).toThrow(`position of entity ${eid}`)
})

test('an override on a coarse chunk outlasts a shorter view distance', () => {
  const scene = setup({ viewDistance: 4000 })
  const { world, terrain } = scene
  settle(scene)
  const coarse = chunksOf(world).find(({ level, x, z }) => level === 5 && x === 0 && z === 0)
  TriplanarMaterial.write(world, coarse.eid, { sharpness: 9 })
  Terrain.write(world, terrain, { viewDistance: 200 })
  settle(scene)
  expect(TriplanarMaterial.read(world, chunkAt(world, terrain, 1, 1)).sharpness).toBe(9)
})

test("clearing a chunk's layers also clears those that setLayer gave its biomes", () => {
  const scene = setup({ biomes: [{ name: 'moor', layers: [{ name: 'grass', texture: 'grass' }] }] })
  const { world, terrain } = scene
  settle(scene)
  const chunk = chunkAt(world, terrain, 1, 1)
  setLayer(world, chunk, 'grass', { texture: 'sand' })
  SlopeLayer.write(world, chunk, { layers: null })
  expect(SlopeLayer.read(world, chunk)).toEqual(SlopeLayer.read(world, terrain))
})
