import { removeEntity } from 'bitecs'
import { chunkMesh, heightAt, surfaceAt, Terrain, TerrainSystem, terrainStatus, Viewer } from 'triplanar-terrain'
import { canyon, mixed } from 'triplanar-terrain/presets'
import { expect, onTestFinished, test, vi } from 'vitest'
import { chunksOf, createRandom, largestGap, mean, settle, setup } from '../helpers.js'
import { colored, createGl, facing, pause, QUARTERS, stage, textured } from './stage.js'

const ROUGH = { type: 'ridged', wavelength: 700, amplitude: 90, octaves: 8, gain: 0.6 }

test('no background shows through on any frame: loading, flying, or after a teleport', () => {
  const gl = createGl(384)
  const { world, terrain, viewer, frame } = stage(
    { shape: ROUGH, viewDistance: 1500, ...colored('#ffffff') },
    { gl, options: { timeBudget: 1 } },
  )
  // A perspective view from above, which takes in every border between levels. Its height sets no level of detail.
  const above = [1.5, 0, 0, 0, 0, 1.5, 0, 0, 0, 0, -1, -1, 0, 0, 1000, 1100]
  for (let pass = 0; pass < 130; pass++) {
    const x = 7.3 * pass + (pass > 80 ? 9e6 : 0)
    const y = heightAt(world, terrain, x, 0) + 5
    Viewer.write(world, viewer, { position: [x, y, 0], target: [x, y - 1, 0], projection: above })
    // The software rasterizer can drop a pixel of a triangle that it clips, so the picture's rim is left out.
    const isInside = (index) => Math.abs(index - 192) < 176
    const hole = frame().data.findIndex(
      (value, i) => value === 0 && isInside((i >> 2) % 384) && isInside((i >> 2) / 384),
    )
    expect(hole, `pass ${pass}`).toBe(-1)
  }
})

test.each([
  ['the default world', undefined],
  ['canyons', canyon.shape],
  ['fBm', { type: 'fbm' }],
  ['fine fBm', { type: 'fbm', octaves: 10, amplitude: 160 }],
  ['gentle ridges', { type: 'ridged', amplitude: 70 }],
  ['steep ridges', { type: 'ridged', amplitude: 200 }],
  ['a function', (x, z) => 200 * Math.sin(x / 400) + 9 * Math.sin(z / 13)],
])("%s keeps each layer's share within 8 points, out to the horizon", (_, shape) => {
  const layers = [{ color: '#000000' }, { name: 'rock', color: '#ffffff', slope: { min: 35 } }]
  const { world, terrain, settled } = stage(
    { shape, layers, viewDistance: 16000 },
    { colorSpace: 'linear', gl: createGl(128), viewer: {} },
  )
  const random = createRandom(1)
  const truth = mean(
    Array.from(
      { length: 4000 },
      () => surfaceAt(world, terrain, 4000 * (random() - 0.5), 4000 * (random() - 0.5)).layers.rock,
    ),
  )
  // The same 4 km from straight above. The viewer's height sets the level: 3 and 4, 5, 6 and 7.
  const projection = [1 / 2000, 0, 0, 0, 0, 1 / 2000, 0, 0, 0, 0, -1e-5, -1e-12, 0, 0, 0, 1]
  for (const above of [600, 2400, 4800, 9600]) {
    const { pixels } = settled({
      position: [0, heightAt(world, terrain, 0, 0) + above, 0],
      target: [0, -9000, 0],
      projection,
    })
    expect(Math.abs(mean(pixels().map(([red]) => red / 255)) - truth), `from ${above} m`).toBeLessThan(0.08)
  }
})

/** Shows the height as a colour, from 0 to 10 m. */
const HEIGHT_AS_COLOR = {
  surface: { glsl: 'void surface(inout Surface s) { s.albedo = vec3(s.position.y / 10.); }' },
  colorSpace: 'linear',
}

test('a vertex morphs from its own height to that of the coarser level, with no pop', () => {
  // Only level 0 has the ridges, on the odd vertices.
  const { settled } = stage({ shape: (x) => 10 * (x & 1), viewDistance: 400, ...colored('#ffffff') }, HEIGHT_AS_COLOR)
  const heights = []
  for (let distance = 80; distance <= 150; distance += 2) {
    // The vertex at x = 1 from straight above, for a viewer that stands `distance` from it.
    const projection = [50, 0, 0, 0, 0, 50, 0, 0, 0, 0, -0.01, -1e-9, 0, -50 * distance, 0, 1]
    heights.push(settled({ position: [1, 30, distance], target: [1, 0, distance], projection }).at()[0])
  }
  expect([heights[0], heights.at(-1)]).toEqual([255, 0])
  expect(largestGap(heights.slice(1), heights)).toBeLessThan(25)
})

test('detail that loads late fades in, over two frames at the start and four after that', () => {
  const { world, terrain, viewer, frame } = stage(
    { shape: (x) => 10 * (x & 1), ...colored('#ffffff') },
    { ...HEIGHT_AS_COLOR, viewer: facing([1, 0, 0], 0.1), options: { timeBudget: 0 } },
  )
  for (const [x, largestStep] of [
    [1, 140],
    [5001, 70],
  ]) {
    Viewer.write(world, viewer, facing([x, 0, 0], 0.1))
    const heights = [0]
    while (!terrainStatus(world, terrain).ready) heights.push(frame().at()[0])
    expect(heights.at(-1)).toBe(255)
    expect(largestGap(heights.slice(1), heights)).toBeLessThan(largestStep)
  }
})

test('a peak shows when all the ground around it is out of view', () => {
  const viewer = { position: [5, 480, 60], target: [5, 480, 7], fov: 0.2 }
  const { settled } = stage(
    { shape: (x, z) => (z > 30 ? 470 : x === 5 && z === 7 ? 500 : 0), ...colored('#ffffff') },
    { viewer },
  )
  expect(settled().at()).toEqual([255, 255, 255])
})

test('the default view is one draw, within its budgets', () => {
  const gl = createGl(96, 54)
  const { world, terrain, settled, render } = stage(
    { shape: undefined, viewDistance: undefined },
    { gl, viewer: {}, debug: null, quality: { textureSize: 64 } },
  )
  settled({ position: [0, heightAt(world, terrain, 0, 0) + 2, 0] })
  expect(render.stats).toMatchObject({ drawCalls: 1 })
  expect(render.stats.triangles).toBeLessThanOrEqual(500000)
  expect(render.stats.geometryBytes).toBeLessThanOrEqual(64e6)
})

/** Counts live GL objects and uploads. It must run before the first frame, when regl takes the context's methods. */
function watch(gl) {
  const counts = { live: 0, uploads: 0, draws: 0 }
  const count = (method, change) => {
    const original = gl[method].bind(gl)
    gl[method] = (...args) => {
      change(...args)
      return original(...args)
    }
  }
  for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'VertexArray', 'Program', 'Shader']) {
    count(`create${kind}`, () => counts.live++)
    count(`delete${kind}`, (object) => (counts.live -= object ? 1 : 0))
  }
  for (const method of ['bufferData', 'bufferSubData', 'texSubImage2D', 'texSubImage3D'])
    count(method, () => counts.uploads++)
  for (const method of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
    count(method, () => counts.draws++)
  return counts
}

test('still frames upload nothing, travel leaks nothing, and disposal frees everything', () => {
  const gl = createGl(16)
  const counts = watch(gl)
  const { world, terrain, settled, frame, render } = stage(
    { shape: ROUGH },
    { gl, debug: null, quality: { textureSize: 64 }, viewer: { position: [0, 200, 0], target: [0, 0, -90] } },
  )
  settled()
  const before = { ...counts }
  for (let i = 0; i < 10; i++) frame()
  expect(counts).toEqual({ ...before, draws: before.draws + 10 })
  for (const x of [300, 5000, 0]) settled({ position: [x, 200, 0] })
  expect(counts.live).toBe(before.live)
  removeEntity(world, terrain)
  expect(counts.live).toBeLessThan(before.live - 5)
  render.dispose()
  expect(counts.live).toBe(0)
})

test('the picture comes back after the context is lost, twice', async () => {
  const { gl, world, render, settled } = stage(
    { shape: ROUGH, ...textured({ albedo: QUARTERS }) },
    {
      debug: null,
      environment: {},
      quality: { textureSize: 64 },
      viewer: { position: [0, 300, 0], target: [0, 0, -50] },
    },
  )
  const control = gl.getExtension('WEBGL_lose_context')
  const event = (name) => new Promise((resolve) => gl.canvas.addEventListener(name, resolve, { once: true }))
  const reference = settled().data
  for (let i = 0; i < 2; i++) {
    control.loseContext()
    await event('webglcontextlost')
    render(TerrainSystem(world))
    await pause()
    control.restoreContext()
    await event('webglcontextrestored')
    expect(settled().data).toEqual(reference)
  }
})

/** Replaces `Worker` until the test ends, and lists the instances. */
function patchWorker(methods = {}) {
  const workers = []
  class Patched extends Worker {
    constructor(...args) {
      super(...args)
      workers.push(Object.assign(this, { replies: 0, terminate: vi.fn(() => super.terminate()) }, methods))
      this.addEventListener('message', () => this.replies++)
    }
  }
  vi.stubGlobal('Worker', Patched)
  onTestFinished(() => vi.unstubAllGlobals())
  return workers
}

async function stream({ world, terrain }) {
  do await pause()
  while (!terrainStatus(TerrainSystem(world), terrain).ready)
}

const meshesOf = ({ world }) =>
  Object.fromEntries(
    chunksOf(world)
      .filter(({ active }) => active)
      .map(({ eid, level, x, z }) => [`${level}/${x}/${z}`, chunkMesh(world, eid).positions.join()]),
  )

test('workers give the bits that this thread gives, drop stale jobs, and end with the terrain', async () => {
  const workers = patchWorker()
  const config = { ...mixed, shape: undefined, seed: 0, viewDistance: 300 }
  const viewer = { position: [0, 300, 0] }
  const [here, there] = [
    setup(config, viewer),
    setup({ ...config, seed: 9 }, { position: [5000, 0, 0] }, { workers: 2 }),
  ]
  settle(here)
  // Jobs for another place and then for another seed are still out when they stop being wanted.
  TerrainSystem(there.world)
  Viewer.write(there.world, there.viewer, viewer)
  TerrainSystem(there.world)
  Terrain.write(there.world, there.terrain, { seed: 0 })
  await stream(there)
  expect(meshesOf(there)).toEqual(meshesOf(here))
  expect(workers.map(({ replies }) => replies > 0)).toEqual([true, true])
  removeEntity(there.world, there.terrain)
  for (const worker of workers) expect(worker.terminate).toHaveBeenCalledOnce()
})

test('when a worker crashes, that is reported once and this thread does its work', async () => {
  patchWorker({
    postMessage() {
      Worker.prototype.postMessage.call(this, null)
    },
  })
  const scene = setup({}, undefined, { workers: 2 })
  await stream(scene)
  expect(scene.errors.map(({ message }) => /a terrain worker failed/.test(message))).toEqual([true])
})
