import { removeEntity } from 'bitecs'
import {
  applyBrush,
  chunkMesh,
  Environment,
  heightAt,
  raycast,
  TerrainSystem,
  terrainStatus,
  Viewer,
} from 'triplanar-terrain'
import { expect, test } from 'vitest'
import { chunksOf, HILLS, largestGap, mean, settle, setup } from '../helpers.js'
import { createGl, expectColor, facing, PLAIN_LIGHT, pause, pictureOf, QUALITY, RED, stage } from './stage.js'

const DENSE = { spacing: 50, depth: 18, size: 3, openings: 0.8, arches: 1 }
const LAYERS = [
  { name: 'grass', color: '#00ff00' },
  { name: 'rock', color: '#ff0000', slope: { min: 40 } },
  { name: 'snow', color: '#ffffff', altitude: { max: -10 }, slope: { max: 30 } },
]
const AXES = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
]
const looking = (position, direction) => ({
  position,
  target: position.map((metres, axis) => metres + direction[axis]),
  projection: null,
  fov: 100,
})
const brightness = (picture) => mean(picture.pixels().flat())

/** Draws over magenta, and `leaks` counts the pixels where that still shows. */
function overMagenta(config, settings) {
  const gl = createGl()
  const scene = stage(config, { gl, target: { gl }, ...settings })
  const leaks = (values) => {
    Viewer.write(scene.world, scene.viewer, values)
    gl.clearColor(1, 0, 1, 1)
    gl.depthMask(true)
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
    return scene
      .frame()
      .pixels()
      .filter(([red, green, blue]) => red === 255 && green === 0 && blue === 255).length
  }
  return { ...scene, leaks }
}

test('from inside a sealed cave only its rock shows, in one draw', () => {
  const scene = overMagenta({
    shape: HILLS,
    layers: LAYERS,
    viewDistance: 400,
    caves: { ...DENSE, depth: 40, openings: 0, undercuts: 0 },
  })
  const { world, terrain } = scene
  const places = Array.from({ length: 200 }, (_, x) => [x + 0.3, heightAt(world, terrain, x, 0) - 37, 0.3])
  const inside = places.filter((place) =>
    AXES.every((axis) => {
      const hit = raycast(world, terrain, place, axis)
      return hit?.distance > 1 && hit.normal.some((part, i) => part * axis[i] < 0)
    }),
  )
  expect(inside.length).toBeGreaterThan(3)
  for (const place of [inside[0], inside.at(-1)]) {
    scene.settled(looking(place, AXES[0]))
    for (const axis of AXES) {
      expect(scene.leaks(looking(place, axis))).toBe(0)
      expect(new Set(pictureOf(scene.gl).pixels().map(String))).toEqual(new Set([String(RED)]))
    }
  }
  expect(scene.render.stats.volumeCalls).toBe(1)
})

test('no crack shows around openings on any frame, as they load, morph and close', () => {
  const scene = overMagenta(
    { shape: HILLS, layers: LAYERS, viewDistance: 1500, caves: DENSE },
    { options: { timeBudget: 25 } },
  )
  const { world, terrain } = scene
  const target = [0, heightAt(world, terrain, 0, 0), 0]
  let rocky = 0
  for (let away = 20; away < 420; away += 10) {
    const view = {
      position: [0.6 * away, target[1] + 0.5 * away + 30, 0.5 * away],
      target,
      projection: null,
      fov: Math.min(30, 2500 / away),
    }
    expect(scene.leaks(view), `from ${away} m`).toBe(0)
    rocky += pictureOf(scene.gl)
      .pixels()
      .filter(([red]) => red > 200).length
  }
  expect(rocky).toBeGreaterThan(2000)
})

test('a dig shows in the next frame, and leaves the ground beside it as it was', () => {
  const scene = stage({ shape: HILLS }, { debug: null, environment: { sky: false }, viewer: facing([0, 0, 0], 32) })
  const { world, terrain } = scene
  const before = scene.settled(facing([0, heightAt(world, terrain, 0, 0), 0], 32)).pixels()
  applyBrush(world, terrain, { tool: 'dig', center: [0, heightAt(world, terrain, 0, 0), 0], radius: 5 })
  const after = scene.frame().pixels()
  const changes = before.map((color, i) => [
    Math.hypot((i % 64) - 31.5, Math.floor(i / 64) - 31.5) / 2,
    largestGap(color, after[i]),
  ])
  const between = (from, to) => changes.filter(([away]) => away >= from && away < to).map(([, change]) => change)
  expect(mean(between(0, 4))).toBeGreaterThan(15)
  expect(Math.max(...between(7.2, 99))).toBeLessThanOrEqual(2)
})

test('with distance a fill sinks into the ground, with no pop', () => {
  const scene = stage({ layers: LAYERS, viewDistance: 600 })
  applyBrush(scene.world, scene.terrain, { tool: 'fill', center: [0, 0, 0], to: [0, 20, 0], radius: 6 })
  const areas = []
  for (let away = 240; away <= 400; away += 4) {
    const fov = (360 / Math.PI) * Math.atan(16 / away)
    areas.push(
      scene
        .settled({ position: [0, 30, away], target: [0, 13, 0], projection: null, fov })
        .pixels()
        .filter(([red]) => red > 128).length,
    )
  }
  expect(areas[0]).toBeGreaterThan(900)
  expect(areas.at(-1)).toBe(0)
  expect(largestGap(areas.slice(1), areas)).toBeLessThan(0.15 * areas[0])
})

test.each([true, false])(
  'a sealed room under the sea is dry and gets no sun, but a lamp lights it; shadows: %s',
  (shadows) => {
    const environment = { ...PLAIN_LIGHT, sun: { elevation: 80, intensity: 3 } }
    const scene = stage(
      { layers: LAYERS, seaLevel: 10 },
      { debug: null, environment, quality: { ...QUALITY, shadows } },
    )
    applyBrush(scene.world, scene.terrain, { tool: 'dig', center: [0, -9, 0], radius: 5 })
    const dark = scene.settled(looking([0, -9, 0], [0, -1, -0.3]))
    Environment.write(scene.world, scene.light, { sun: { intensity: 0 } })
    expect(largestGap(scene.frame().data, dark.data)).toBe(0)
    expect(brightness(dark)).toBeLessThan(12)
    expectColor(scene.settled({ lamp: { color: '#ffffff' } }).at(), RED)
  },
)

test('the sun reaches into a pit, and a bridge shades the ground', () => {
  const environment = {
    ...PLAIN_LIGHT,
    sun: { elevation: 45, azimuth: 90, color: '#ffffff' },
    ambient: { intensity: 0 },
  }
  const scene = stage(
    { layers: LAYERS },
    { debug: null, environment, quality: { ...QUALITY, shadows: true }, viewer: facing([0, 0, 0], 64) },
  )
  applyBrush(scene.world, scene.terrain, { tool: 'fill', center: [16, 12, -30], to: [16, 12, 30], radius: 2 })
  applyBrush(scene.world, scene.terrain, { tool: 'dig', center: [-16, 0, 0], radius: 8 })
  const picture = scene.settled()
  const at = (x) => picture.at(0.5 + x / 64)
  expectColor(at(4), [0, 0, 0])
  expect(at(-3)[1]).toBeGreaterThan(200)
  expectColor(at(-10), [0, 0, 0])
  expect(at(-21)[0]).toBeGreaterThan(200)
})

test('a fill in the open has sky light, above and below, whatever hangs over it', () => {
  const environment = { ...PLAIN_LIGHT, sun: { intensity: 0 }, ambient: { color: '#ffffff' } }
  const scene = stage({ layers: LAYERS }, { debug: null, environment, viewer: looking([0, 40, 14], [0, 0, -1]) })
  for (const y of [40, 90]) applyBrush(scene.world, scene.terrain, { tool: 'fill', center: [0, y, 0], radius: 8 })
  for (const y of [26, 54]) expect(scene.settled(looking([0, y, 1], [0, 40 - y, -1])).at()[0]).toBeGreaterThan(100)
})

test('a fill far above the ground shows from beside it', () => {
  const scene = stage({ layers: LAYERS, viewDistance: 1000 }, { viewer: looking([0, 900, 14], [0, 0, -1]) })
  applyBrush(scene.world, scene.terrain, { tool: 'fill', center: [0, 900, 0], radius: 8 })
  expectColor(scene.settled().at(), RED)
})

test('workers build the volumes that this thread builds', async () => {
  const scenes = [0, 2].map((workers) => setup({ caves: DENSE, viewDistance: 100 }, undefined, { workers }))
  for (const { world, terrain } of scenes)
    applyBrush(world, terrain, { tool: 'dig', center: [9, heightAt(world, terrain, 9, 9), 9], radius: 9 })
  settle(scenes[0])
  while (!terrainStatus(TerrainSystem(scenes[1].world), scenes[1].terrain).ready) await pause()
  const [here, there] = scenes.map(({ world }) =>
    Object.fromEntries(
      chunksOf(world)
        .filter(({ isVolume }) => isVolume)
        .map(({ eid, x, z }) => [[x, z], chunkMesh(world, eid).positions.reduce((sum, metres) => sum + metres, 0)]),
    ),
  )
  expect(Object.keys(here).length).toBeGreaterThan(50)
  expect(there).toEqual(here)
  expect(scenes[1].errors).toEqual([])
  removeEntity(scenes[1].world, scenes[1].terrain)
})
