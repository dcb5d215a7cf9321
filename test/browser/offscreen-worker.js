import { createRenderSystem } from 'triplanar-terrain'
import { settle, setup } from '../helpers.js'

const scene = setup({ layers: [{ color: '#204080' }] }, { position: [0, 100, 0], target: [0, 0, 0] })
const canvas = new OffscreenCanvas(8, 8)
const render = createRenderSystem(scene.world, { canvas, debug: 'albedo' })
const gl = canvas.getContext('webgl2')
const pixel = new Uint8Array(4)
settle(scene)
render(scene.world)
gl.readPixels(4, 4, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel)
postMessage([...pixel])
