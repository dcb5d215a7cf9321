import { createWorld } from 'bitecs'
import { mat4 } from 'gl-matrix'
import createREGL from 'regl'
import { addTerrain, addViewer, createRenderSystem, heightAt, TerrainSystem, Viewer } from 'triplanar-terrain'
import { canvas } from './shared/page.ts'

const world = createWorld()
const terrain = addTerrain(world, { seed: 3 })
const ground = heightAt(world, terrain, 0, 0)
const view = mat4.create()
const projection = mat4.create()

const regl = createREGL({ gl: canvas.getContext('webgl2') as WebGL2RenderingContext })
const drawPyramid = regl({
  vert: `attribute vec3 corner; uniform mat4 view, projection; uniform float ground; varying vec3 color;
    void main() { color = .5 + .5 * corner; gl_Position = projection * view * vec4(40. * corner + vec3(0, ground, 0), 1); }`,
  frag: 'precision mediump float; varying vec3 color; void main() { gl_FragColor = vec4(color, 1); }',
  attributes: {
    corner: [
      [0, 1, 0],
      [-1, -1, -1],
      [-1, -1, 1],
      [1, -1, 1],
      [1, -1, -1],
      [-1, -1, -1],
    ],
  },
  uniforms: { view: () => view, projection: () => projection, ground },
  primitive: 'triangle fan',
  count: 6,
})

const viewer = addViewer(world)
const drawTerrain = createRenderSystem(world, { regl, sky: true })

function resize(): void {
  canvas.width = canvas.clientWidth * devicePixelRatio
  canvas.height = canvas.clientHeight * devicePixelRatio
  mat4.perspective(projection, 1, canvas.width / canvas.height, 0.5, 40000)
}
resize()
addEventListener('resize', resize)

regl.frame(({ time }) => {
  mat4.lookAt(view, [140 * Math.sin(time / 6), ground + 60, 140 * Math.cos(time / 6)], [0, ground + 30, 0], [0, 1, 0])
  regl.clear({ depth: 1 })
  Viewer.write(world, viewer, { view, projection })
  drawTerrain(TerrainSystem(world))
  drawPyramid()
})
