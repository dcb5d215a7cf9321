import { removeEntity } from 'bitecs'
import { addMesh, applyBrush, heightAt, Terrain, TerrainSystem, terrainStatus, Viewer } from 'triplanar-terrain'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createRandom, HILLS, largestGap } from '../helpers.js'
import { stream } from '../streamed.js'
import { trackObjects } from './gl-objects.js'
import { shrink } from './small-device.js'
import { colored, createGl, facing, image, pause, QUARTERS, RED, stage, textured, WHITE } from './stage.js'

const STILL_SEA = { sea: { waveSpeed: 0 } }

test('a context lost twice in mid-stream comes back with the picture of a run with no loss, edits included', async () => {
  const layers = [{ texture: 'own' }, { name: 'road', color: '#ff00ff', altitude: { min: 900 } }]
  const config = { shape: HILLS, ...textured({ albedo: QUARTERS }), layers }
  const viewAt = (x) => ({ position: [x, 70, 30], target: [x, 0, 0] })
  const settings = { debug: null, environment: {}, quality: { textureSize: 64 }, viewer: viewAt(0) }
  const [calm, troubled] = [0, 1].map((workers) =>
    stage(config, { ...settings, gl: createGl(32), options: { workers } }),
  )
  const { gl, world, terrain, render } = troubled
  const control = gl.getExtension('WEBGL_lose_context')
  const event = (name) => new Promise((resolve) => gl.canvas.addEventListener(name, resolve, { once: true }))
  const brush = (stroke) => {
    for (const scene of [calm, troubled]) applyBrush(scene.world, scene.terrain, { radius: 15, ...stroke })
  }

  for (const x of [0, 700]) {
    const unedited = calm.settled(viewAt(x)).data
    Viewer.write(world, troubled.viewer, viewAt(x))
    brush({ tool: 'raise', center: [x, 0, 0], amount: 12 })
    troubled.frame()
    const before = terrainStatus(world, terrain)
    expect(before.pending).toBeGreaterThan(0)
    control.loseContext()
    await event('webglcontextlost')
    brush({ tool: 'paint', center: [x + 9, 0, 0], layer: 'road' })
    while (terrainStatus(render(TerrainSystem(world)), terrain).chunks === before.chunks) await pause()
    await pause()
    control.restoreContext()
    await event('webglcontextrestored')
    troubled.frame()
    await stream(troubled)
    // Light follows an edit a few frames late.
    for (let i = 0; i < 6; i++) for (const scene of [calm, troubled]) scene.settled()
    const reference = calm.frame().data
    expect(largestGap(reference, unedited)).toBeGreaterThan(50)
    expect(largestGap(troubled.frame().data, reference)).toBe(0)
  }
  expect(troubled.errors).toEqual([])
})

describe('a device with the least limits and no extension', () => {
  test('draws the default textures, sea, shadows, scatter and a mesh as a larger one does', () => {
    const [small, large] = [shrink(createGl(24)), createGl(24)].map((gl) => {
      const { world, settled, render, errors } = stage(
        { shape: { ...HILLS, amplitude: 9 }, seaLevel: 0, scatter: [{ model: 'pine', distance: 60 }] },
        {
          gl,
          debug: null,
          environment: STILL_SEA,
          quality: { textureSize: 64 },
          viewer: { position: [0, 25, 30], target: [0, 0, 0] },
        },
      )
      addMesh(world, { positions: [-5, 9, 0, 5, 9, 0, 0, 15, 0] })
      const { data } = settled()
      expect(errors).toEqual([])
      for (const calls of ['drawCalls', 'scatterCalls', 'meshCalls']) expect(render.stats[calls]).toBeGreaterThan(0)
      return data
    })
    expect(largestGap(small, large)).toBeLessThanOrEqual(2)
  })

  test('draws the most biomes and layers, at the longest view', () => {
    const layers = Array.from({ length: 8 }, (_, i) => ({ name: `layer ${i}`, color: '#ff0000' }))
    const biomes = Array.from({ length: 16 }, (_, i) => ({ name: `biome ${i}`, layers }))
    const { frame } = stage({ biomes, viewDistance: 1e6, biomeSize: 1e6 }, { gl: shrink(createGl(8)) })
    expect(frame().at()).toEqual(RED)
  })

  test('names its limit for a larger image, and draws on', async () => {
    const config = textured({ albedo: image(2049, 1, () => RED) })
    const { world, terrain, settled, errors } = stage(config, { gl: shrink(createGl(8)) })
    settled()
    await pause()
    expect(errors.map(({ message }) => message)).toEqual([expect.stringMatching(/2049 × 1 .* 2048/)])
    Terrain.write(world, terrain, textured({ albedo: image(2048, 1, () => RED) }))
    expect(settled().at()).toEqual(RED)
  })
})

describe('a viewer', () => {
  const white = (viewer) =>
    stage({ shape: HILLS, viewDistance: 300, ...colored('#ffffff') }, { gl: createGl(16), viewer })
  const above = (x, y, z) => ({ position: [x, y, z], target: [x, y - 1, z] })
  const colorsOf = (picture) => [...new Set(picture.pixels().map(String))]

  test('that teleports on every frame and looks straight down always sees ground, and piles up no chunks', () => {
    const { world, terrain, viewer, frame, settled } = white(above(0, 90, 0))
    settled()
    const { chunks } = terrainStatus(world, terrain)
    const random = createRandom(1)
    for (let i = 0; i < 40; i++) {
      const [x, z] = [random(), random()].map((t) => 2e7 * (t - 0.5))
      Viewer.write(world, viewer, above(x, heightAt(world, terrain, x, z) + 60, z))
      expect(colorsOf(frame()), `frame ${i}`).toEqual([`${WHITE}`])
      expect(terrainStatus(world, terrain).chunks).toBeLessThan(2 * chunks)
    }
  })

  test('that has been under the ground, 100 km up and at the rim finds its picture unchanged', () => {
    const home = { position: [0, 60, 0], target: [0, 0, -80], fov: 60 }
    const { settled, render, errors } = stage(
      { shape: HILLS, viewDistance: 300, seaLevel: -5, ...colored('#88aa44') },
      { gl: createGl(16), viewer: home, debug: null, environment: STILL_SEA, quality: { textureSize: 64 } },
    )
    const reference = settled().data
    for (const position of [
      [0, -60, 0],
      [0, -1e5, 0],
      [0, 1e5, 0],
      [2e7, 60, -2e7],
    ]) {
      // A NaN in the shader shows as black.
      expect(colorsOf(settled({ position })), `from ${position}`).not.toContain('0,0,0')
      expect(Object.values(render.stats).every(Number.isFinite)).toBe(true)
    }
    expect(largestGap(settled(home).data, reference)).toBe(0)
    expect(errors).toEqual([])
  })

  test('100 km up sees the ground below', () => {
    expect(colorsOf(white({ ...above(0, 1e5, 0), fov: 0.2 }).settled())).toEqual([`${WHITE}`])
  })

  test('is drawn past the supported range, and past the limit is refused and stays where it was', () => {
    const { world, viewer, settled, frame } = white(above(2e7, 90, -2e7))
    expect(colorsOf(settled())).toEqual([`${WHITE}`])
    for (const x of [2e7 + 1, Infinity, Number.NaN])
      expect(() => Viewer.write(world, viewer, { position: [x, 90, 0] })).toThrow(/position\[0\].*20000000/)
    expect(colorsOf(frame())).toEqual([`${WHITE}`])
  })
})

test('100 creates and disposes, in either order, leave no worker, listener or GL object', () => {
  const gl = createGl(4)
  const objects = trackObjects(gl)
  onTestFinished(() => vi.restoreAllMocks())
  const [started, ended] = ['postMessage', 'terminate'].map((name) => vi.spyOn(Worker.prototype, name).mock)
  const [added, removed] = ['add', 'remove'].map((verb) => vi.spyOn(EventTarget.prototype, `${verb}EventListener`).mock)

  for (let i = 0; i < 100; i++) {
    const { world, terrain, render } = stage(colored('#ffffff'), {
      gl,
      viewer: facing([0, 0, 0], 8),
      options: { workers: 1 },
    })
    render(TerrainSystem(world))
    expect(render.stats.drawCalls).toBe(1)
    if (i & 1) render.dispose()
    removeEntity(world, terrain)
    render.dispose()
    expect(objects.size).toBe(0)
  }
  const workers = new Set(started.contexts)
  expect([workers.size, workers.difference(new Set(ended.contexts)).size]).toEqual([100, 0])
  const listeners = ({ calls, contexts }) =>
    new Set(calls.filter((_, i) => !workers.has(contexts[i])).map((call) => call[1]))
  expect(listeners(added).size).toBeGreaterThan(0)
  expect([...listeners(added).difference(listeners(removed))]).toEqual([])
  expect(gl.getError()).toBe(0)
})
