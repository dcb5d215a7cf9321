import { createWorld } from 'bitecs'
import {
  addMesh,
  addTerrain,
  addViewer,
  applyBrush,
  heightAt,
  parseConfig,
  SlopeLayer,
  scatterIn,
} from 'triplanar-terrain'
import { exportHeightmap } from 'triplanar-terrain/heightmap'

const HUGE = 2 ** 32 - 1
const FBM = { type: 'fbm' }
const LAYER = { color: '#ffffff' }
const TRIANGLE = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] }
const text = (length) => 'x'.repeat(length)
const named = (length, value) => Object.fromEntries(Array.from({ length }, (_, i) => [`name ${i}`, value]))
const nested = (depth, wrap, core = 0) => Array.from({ length: depth }).reduce(wrap, core)
const heightmap = (source) => ({ shape: { type: 'heightmap', source } })
const looped = (shape) => Object.assign(shape, { shape })

const config = (make) => () => addTerrain(createWorld(), make())
const onFirstHeight = (make) => () => {
  const world = createWorld()
  heightAt(world, addTerrain(world, { shape: make() }), 0, 0)
}
const onTerrain = (use) => () => {
  const world = createWorld()
  return use(world, addTerrain(world, { shape: 0, scatter: [{ model: 'pine' }] }))
}

/** Each goes past a limit, with what its refusal must name. */
export const OVERSIZED = {
  'a view distance': [/^viewDistance/, config(() => ({ viewDistance: 1e300 }))],
  'the cells in view': [/^viewDistance/, config(() => ({ viewDistance: 1e6, cellSize: 0.01 }))],
  'a cell size': [/^cellSize/, config(() => ({ cellSize: 1e-300 }))],
  octaves: [/octaves/, config(() => ({ shape: { type: 'fbm', octaves: 1e9 } }))],
  "a curve's points": [/points/, config(() => ({ shape: { type: 'curve', shape: 0, points: Array(HUGE) } }))],
  "a shape's depth": [/^shape/, config(() => ({ shape: nested(1e5, (shape) => ({ type: 'terrace', shape })) }))],
  'a shape that doubles 99 times': [
    /^shape/,
    config(() => ({ shape: nested(99, (part) => ({ type: 'sum', shapes: [part, part] })) })),
  ],
  'erosion inside erosion': [/^shape/, onFirstHeight(() => nested(255, (shape) => ({ type: 'erode', shape }), FBM))],
  'warps inside warps': [/^shape/, onFirstHeight(() => nested(255, (shape) => ({ type: 'warp', shape }), FBM))],
  'a shape inside itself': [/^shape/, config(() => ({ shape: looped({ type: 'warp' }) }))],
  "a sum's shapes": [/^shape/, config(() => ({ shape: { type: 'sum', shapes: Array(HUGE) } }))],
  biomes: [/^biomes/, config(() => ({ biomes: Array(HUGE) }))],
  layers: [/^layers/, config(() => ({ layers: Array(HUGE) }))],
  'scatter rules': [/^scatter/, config(() => ({ scatter: Array(HUGE) }))],
  "a rule's instances": [/density/, config(() => ({ scatter: [{ model: 'pine', density: 100 }] }))],
  'a name': [/name/, config(() => ({ layers: [{ ...LAYER, name: text(1e8) }] }))],
  'a text seed': [/^seed/, config(() => ({ seed: text(1e7) }))],
  "a schema's URL": [/^\$schema/, config(() => ({ $schema: text(1e8) }))],
  "an image's URL": [/albedo/, config(() => ({ textures: { own: { albedo: text(4e8) } } }))],
  "an image's side": [/width/, config(() => ({ textures: { own: { albedo: { width: 1e5, height: 1, data: [] } } } }))],
  'textures, used or not': [/^textures/, config(() => ({ textures: named(1e5, {}) }))],
  models: [/^models/, config(() => ({ models: named(1e5, TRIANGLE) }))],
  "a model's vertices": [/^models/, config(() => ({ models: { own: { positions: Array(HUGE) } } }))],
  'the vertices of all models': [
    /^models/,
    config(() => ({ models: named(200, { positions: new Float32Array(9 * 66666) }) })),
  ],
  "a heightmap's side": [/width/, config(() => heightmap({ width: 1e5, height: 1, values: [0] }))],
  "a heightmap's samples": [
    /source/,
    config(() => heightmap({ width: 16385, height: 16385, values: new Uint8Array(16385 ** 2) })),
  ],
  "a heightmap's list of values": [/values/, config(() => heightmap({ width: 1, height: 1, values: Array(3e8) }))],
  'a vector': [/^position/, () => addViewer(createWorld(), { position: new Float32Array(1e8) })],
  "a mesh's textures": [/textures/, () => addMesh(createWorld(), TRIANGLE, { textures: named(1e5, {}) })],
  "a material's biomes": [
    /biomes/,
    onTerrain((world, eid) => SlopeLayer.write(world, eid, { biomes: named(2e5, Array(8).fill(LAYER)) })),
  ],
  "a config's nesting": [/config/, () => parseConfig('['.repeat(1e5))],
  "a config's text": [/config/, () => parseConfig(`{"layers":[${'{},'.repeat(3e7)}]}`)],
  "a config's mistakes": [/config/, () => parseConfig(`[${','.repeat(9e6)}]`)],
  'a brush': [/^radius/, onTerrain((...at) => applyBrush(...at, { tool: 'smooth', center: [0, 0, 0], radius: 1e6 }))],
  'a region of scatter': [/region/, onTerrain((...at) => scatterIn(...at, { min: [-1e7, -1e7], max: [1e7, 1e7] }))],
  'an export': [/size/, onTerrain((...at) => exportHeightmap(...at, { min: [-1e7, -1e7], max: [1e7, 1e7] }))],
}
