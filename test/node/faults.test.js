import { addEntity, getAllEntities, getEntityComponents, removeEntity, resetWorld } from 'bitecs'
import {
  addTerrain,
  addViewer,
  applyBrush,
  ColliderAnchor,
  chunkAt,
  Grounded,
  heightAt,
  raycast,
  scatterIn,
  surfaceAt,
  Terrain,
  TerrainError,
  TerrainSystem,
  terrainStatus,
  undoBrush,
} from 'triplanar-terrain'
import { describe, expect, test } from 'vitest'
import { chunksOf, settle, setup } from '../helpers.js'
import { groundOf } from '../streamed.js'
import { program } from './alone/run.js'

const BIOMES = [{ name: 'a' }, { name: 'b', climate: { temperature: 1 } }]
const PLACE = /at x = -?[\d.]+, z = -?[\d.]+/
const passes = ({ world }, count) => Array.from({ length: count }, () => TerrainSystem(world))

describe.each([
  ['throws', () => JSON.parse('{')],
  ['returns NaN', () => Number.NaN],
])('a function that %s', (_, fail) => {
  test.each([
    ['a warped shape', { shape: { type: 'warp', shape: fail } }],
    ['an eroded shape', { shape: { type: 'erode', shape: fail } }],
    ['a mask', { shape: { type: 'mask', mask: fail, inside: 1 } }],
    ["a biome's shape", { biomes: [{ name: 'a', shape: fail }] }],
    ['the climate', { biomes: BIOMES, climate: { temperature: fail } }],
    ['biomeAt', { biomes: BIOMES, biomeAt: fail }],
  ])('as %s is reported once with the place, fails each query, and can be replaced', (_, config) => {
    const scene = setup({ viewDistance: 60, scatter: [{ model: 'pine' }], ...config })
    const { world, terrain, errors } = scene
    passes(scene, 10)
    expect(errors).toEqual([expect.any(TerrainError)])
    expect(errors[0].message).toMatch(PLACE)
    expect(terrainStatus(world, terrain)).toMatchObject({ ready: false, error: errors[0] })
    expect(() => surfaceAt(world, terrain, 0, 0)).toThrow(PLACE)
    expect(() => raycast(world, terrain, [0, 500, 0], [0, -1, 0], 1000)).toThrow(PLACE)
    expect(() => scatterIn(world, terrain, { min: [0, 0], max: [50, 50] })).toThrow(PLACE)
    Terrain.write(world, terrain, { shape: 2, biomes: [], climate: {}, biomeAt: null })
    settle(scene)
    expect([heightAt(world, terrain, 0, 0), terrainStatus(world, terrain).error]).toEqual([2, null])
  })

  const partly = (x) => (x > 5000 ? fail() : 0)

  test.each([
    ['grounded entity', Grounded],
    ['collider anchor', ColliderAnchor],
  ])('under one %s is reported once, and the rest of the world streams on', (_, component) => {
    const scene = setup({ shape: partly, viewDistance: 60 })
    const { world, terrain, errors } = scene
    component.write(world, addEntity(world), { position: [6000, 0, 0] })
    passes(scene, 10)
    expect(errors.map(({ message }) => message)).toEqual([expect.stringMatching(PLACE)])
    expect(chunkAt(world, terrain, 0, 0)).not.toBe(null)
  })

  test('under a stroke leaves the edits and their history as they were', () => {
    const { world, terrain } = setup({ shape: partly })
    applyBrush(world, terrain, { tool: 'raise', center: [4800, 0, 0], radius: 5, amount: 3 })
    expect(() => applyBrush(world, terrain, { tool: 'flatten', center: [4900, 9, 0], radius: 150 })).toThrow(PLACE)
    expect(heightAt(world, terrain, 4800, 0)).toBe(3)
    undoBrush(world, terrain)
    expect([heightAt(world, terrain, 4800, 0), undoBrush(world, terrain)]).toEqual([0, null])
  })

  test('has its chunks tried once, and not on every pass', () => {
    let calls = 0
    const scene = setup({ shape: (x) => (x > 50 && ++calls ? fail() : 0), viewDistance: 60 })
    passes(scene, 30)
    const before = calls
    passes(scene, 30)
    expect([before > 0, calls]).toEqual([true, before])
  })
})

describe('with jobs pending', () => {
  const CONFIG = { viewDistance: 100, scatter: [{ model: 'pine' }] }
  const VIEWER = { position: [0, 10, 0] }

  test.each([
    ['every chunk', ({ world }) => chunksOf(world).map(({ eid }) => eid)],
    ['the viewer', ({ viewer }) => [viewer]],
    ['the terrain', ({ terrain }) => [terrain]],
    ['everything', ({ world }) => getAllEntities(world)],
    ['the world, by a reset,', ({ world }) => getAllEntities(resetWorld(world))],
  ])('%s can go, and whoever gets the ids is left alone', (_, doomed) => {
    const [calm, scene] = [setup(CONFIG), setup(CONFIG, VIEWER, { timeBudget: 0 })]
    const { world } = scene
    passes(scene, 12)
    expect(terrainStatus(world, scene.terrain).pending).toBeGreaterThan(0)
    for (const eid of doomed(scene)) removeEntity(world, eid)
    const left = getAllEntities(world)
    const own = Array.from({ length: 50 }, () => addEntity(world))
    passes(scene, 3)
    if (!left.includes(scene.viewer)) addViewer(world, VIEWER)
    const terrain = left.includes(scene.terrain)
      ? scene.terrain
      : addTerrain(world, Terrain.read(calm.world, calm.terrain))
    settle(calm)
    settle({ world, terrain })
    expect(groundOf({ world, terrain })).toEqual(groundOf(calm))
    expect(own.flatMap((eid) => getEntityComponents(world, eid))).toEqual([])
    expect(getAllEntities(world)).toHaveLength(own.length + 2 + terrainStatus(world, terrain).chunks)
  })

  test('onError may remove the terrain', () => {
    const { world, terrain, viewer } = setup({ shape: () => Number.NaN }, VIEWER, {
      onError: () => removeEntity(world, terrain),
    })
    passes({ world }, 2)
    expect(getAllEntities(world)).toEqual([viewer])
  })
})

test('100 creates and removals leave the heap level, and Node exits by itself', async () => {
  const { status, stdout, stderr } = (await program('reloads'))()
  expect(status, stderr).toBe(0)
  const { bytes, entities } = JSON.parse(stdout)
  expect(entities).toEqual([])
  // One leaked chunk for each terrain would be 4 MB.
  expect(bytes.at(-1) - bytes[2]).toBeLessThan(1e6)
})
