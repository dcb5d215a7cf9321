import { createWorld, getAllEntities, observe, onAdd } from 'bitecs'
import {
  addTerrain,
  addViewer,
  applyBrush,
  Chunk,
  ColliderAnchor,
  createRenderSystem,
  heightAt,
  TerrainSystem,
  terrainStatus,
  undoBrush,
  Viewer,
} from 'triplanar-terrain'
import { alpine } from 'triplanar-terrain/presets'
import { trackObjects } from '../browser/gl-objects.js'

const METRES_A_FRAME = 200
const KM_BETWEEN_HALTS = 20

const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 })
const gl = canvas.getContext('webgl2', { antialias: false })
const objects = trackObjects(gl)
const world = createWorld()
const scatter = [{ model: 'pine', density: 0.001, distance: 300 }]
const terrain = addTerrain(world, { ...alpine, scatter, viewDistance: 1000 }, { workers: 2, onError: reportError })
const viewer = addViewer(world)
const render = createRenderSystem(world, { canvas, quality: { preset: 'low', textureSize: 64 } })
const layer = alpine.layers[1].name ?? alpine.layers[1].texture
const kept = []
let [x, chunksLoaded, strokes] = [0, 0, 0]
observe(world, onAdd(Chunk), () => chunksLoaded++)

async function frame() {
  const position = [x, heightAt(world, terrain, x, 0) + 20, 0]
  Viewer.write(world, viewer, { position, target: [x + 100, position[1] - 30, 0] })
  ColliderAnchor.write(world, viewer, { position })
  render(TerrainSystem(world))
  // This waits for the GPU, whose queue would otherwise grow.
  const error = gl.getError()
  if (error) throw new Error(`GL error ${error} at ${x} m`)
  await new Promise((resolve) => setTimeout(resolve))
}

function brush(at, stroke, options) {
  applyBrush(world, terrain, { center: [at, 0, 0], radius: 12, ...stroke }, options)
  strokes++
}

/** Edits rightly take memory, so these are undone, or go over the same ground until the undo history is full. */
async function flyOneKm() {
  for (let i = 0; i < 12; i++) brush(-100, { tool: i & 1 ? 'raise' : 'lower' })
  brush(x + 600, { tool: 'raise', amount: 8 })
  for (const stroke of [{ tool: 'paint', layer }, { tool: 'smooth' }, { tool: 'clearScatter' }])
    brush(x + 600, stroke, { merge: true })
  for (const end = x + 1000; x < end; x += METRES_A_FRAME) await frame()
  undoBrush(world, terrain)
}

/** Flies on to `km`, with halts for all detail to load. One edit stays there for good. */
window.flyTo = async (km) => {
  while (x < 1000 * km) {
    await flyOneKm()
    if (x % (1000 * KM_BETWEEN_HALTS) > 0) continue
    const deadline = performance.now() + 120_000
    do await frame()
    while (!terrainStatus(world, terrain).ready && performance.now() < deadline)
    if (!terrainStatus(world, terrain).ready) throw new Error(`the terrain never became ready at ${x} m`)
  }
  brush(x, { tool: 'raise', amount: 5 })
  kept.push([x, heightAt(world, terrain, x, 0)])
  const lost = kept.find(([at, height]) => heightAt(world, terrain, at, 0) !== height)
  if (lost) throw new Error(`the edit at ${lost[0]} m is lost`)
  const entities = getAllEntities(world)
  const { geometryBytes, textureBytes, scatterBytes } = render.stats
  return {
    counts: { chunksLoaded, strokes },
    levels: {
      entities: entities.length,
      highestId: Math.max(...entities),
      glObjects: objects.size,
      gpuMB: (geometryBytes + textureBytes + scatterBytes) / 1e6,
    },
  }
}
