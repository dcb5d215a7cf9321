import { createWorld, removeEntity, type World } from 'bitecs'
import {
  addEnvironment,
  addTerrain,
  addViewer,
  createRenderSystem,
  heightAt,
  type RenderSystem,
  SlopeLayer,
  setLayer,
  Terrain,
  Viewer,
} from 'triplanar-terrain'
import { drawnMesh } from '../drawn-mesh.ts'
import {
  BATCH,
  batchOf,
  createContext,
  exhibit,
  load,
  type Row,
  race,
  readPixels,
  releaseContext,
  rowOf,
} from '../measure.ts'
import { babylonTriplanar } from '../peers/babylon-triplanar.ts'
import { ANISOTROPY } from '../peers/scene.ts'
import { threeTriplanar } from '../peers/three-triplanar.ts'
import { textureSets } from '../texture-sets.ts'

const SCENES = [
  { name: 'from the air', amplitude: 330, above: 500, drop: 380, blend: 40 },
  { name: 'on foot', amplitude: 150, above: 1.8, drop: 260, blend: 4 },
].flatMap((scene) => [3, 4, 5].map((seed) => ({ ...scene, seed, name: `${scene.name}, seed ${seed}` })))
const NAMES = ['grass', 'dirt', 'rock', 'snow']
/** What the peers do too: one light, and no shadow or highlight. */
const QUALITY = { anisotropy: ANISOTROPY, shadows: false, occlusion: false, specular: false, detile: false }

/** The share of the terrain's pixels that each layer has, and the terrain's share of the screen. */
function shares(world: World, render: RenderSystem, gl: WebGL2RenderingContext): { layers: number[]; terrain: number } {
  render.configure({ debug: 'layers', viewport: [0, 0, 320, 180] })
  render(world)
  render.configure({ debug: null, viewport: null })
  const pixels = readPixels(gl, 320, 180)
  // The first four layers show as red, green, blue and yellow.
  const sums = [0, 0, 0, 0]
  for (let at = 0; at < pixels.length; at += 4) {
    const [red, green, blue] = pixels.subarray(at, at + 3)
    const yellow = red + green + blue > 0 ? Math.max(0, red + green + blue - 255) : 0
    for (const [i, weight] of [red - yellow, green - yellow, blue, yellow].entries()) sums[i] += weight / 255
  }
  const total = sums.reduce((a, b) => a + b)
  return { layers: sums.map((sum) => sum / total), terrain: total / (320 * 180) }
}

/** Over the pixels that are not black in `reference`, which are the terrain's. */
function psnr(reference: Uint8Array, picture: Uint8Array): number {
  let [squares, count] = [0, 0]
  for (let at = 0; at < reference.length; at += 4) {
    if (reference[at] + reference[at + 1] + reference[at + 2] === 0) continue
    for (let i = at; i < at + 3; i++, count++) squares += (reference[i] - picture[i]) ** 2
  }
  return 10 * Math.log10((255 * 255 * count) / squares)
}

function fidelity(world: World, render: RenderSystem, gl: WebGL2RenderingContext): number {
  const [reference, picture] = [false, true].map((shortcuts) => {
    render.configure({ quality: { ...QUALITY, shortcuts } })
    render(world)
    return readPixels(gl)
  })
  return psnr(reference, picture)
}

export async function* shading(): AsyncGenerator<Row> {
  const sets = await textureSets()
  for (const { seed, name, amplitude, above, drop, blend } of SCENES) {
    const world = createWorld()
    const terrain = addTerrain(world, {
      seed,
      shape: { type: 'fbm', octaves: 9, wavelength: 2048, amplitude },
      textures: Object.fromEntries(NAMES.map((texture, i) => [texture, sets[i]])),
      layers: [
        { texture: 'grass' },
        { texture: 'dirt', altitude: { min: 0, blend } },
        { texture: 'rock', slope: { min: 90, blend: 10 } },
        { texture: 'snow', altitude: { min: 0, blend } },
      ],
    })
    const y = heightAt(world, terrain, 0, 0) + above
    const viewer = { position: [0, y, 0], target: [0, y - drop, -1000] } as const
    const viewerId = addViewer(world, viewer)
    addEnvironment(world, { sky: false, fog: false })
    const gl = createContext()
    const render = createRenderSystem(world, { canvas: gl.canvas, quality: QUALITY })
    await load(world, terrain)

    // From the top layer down, each rule moves until its layer has a quarter of the ground in view.
    for (const [layer, rule, bound] of [
      [3, 'altitude', 1000],
      [2, 'slope', 90],
      [1, 'altitude', 1000],
    ] as const) {
      for (let [low, high] = [rule === 'slope' ? 0 : -bound, bound as number]; high - low > 0.02; ) {
        const min = (low + high) / 2
        setLayer(world, terrain, NAMES[layer], { [rule]: { min } })
        if (shares(world, render, gl).layers[layer] > 0.25) low = min
        else high = min
      }
    }
    const seen = shares(world, render, gl)
    const decibels = fidelity(world, render, gl)

    const scene = {
      mesh: drawnMesh(world, terrain, viewerId),
      viewer: Viewer.read(world, viewerId),
      layers: SlopeLayer.read(world, terrain).layers,
      sets,
    }
    const contenders = {
      ours: { gl, draw: () => render(world) },
      'three.js': await threeTriplanar(scene),
      Babylon: await babylonTriplanar(scene),
    }
    const entries = Object.entries(contenders)
    const times = await race(Object.fromEntries(entries.map(([who, peer]) => [who, batchOf(peer.gl, peer.draw)])), 5)
    for (const [who, peer] of entries) exhibit(peer.gl, `${who}, ${name}`)
    const percent = (share: number): string => `${Math.round(100 * share)}%`
    const note = `${render.stats.triangles} triangles (peers ${scene.mesh.indices.length / 3}); terrain ${percent(seen.terrain)} of the screen; layers ${seen.layers.map(percent).join(', ')}`
    yield rowOf(`4 layers, ${name}`, 'ms a frame', times, 1 / BATCH, note)
    yield { what: `Shortcuts ${name}, these textures`, unit: 'dB PSNR', ours: decibels }
    Terrain.write(world, terrain, { textures: {} })
    yield { what: `Shortcuts ${name}, built-in textures`, unit: 'dB PSNR', ours: fidelity(world, render, gl) }

    removeEntity(world, terrain)
    for (const [, peer] of entries) releaseContext(peer.gl)
  }
}
