import { createWorld } from 'bitecs'
import { mat4 } from 'gl-matrix'
import { addTerrain, addViewer, createRenderSystem, heightAt, pick, TerrainSystem, Viewer } from 'triplanar-terrain'
import { canvas, everyFrame, say } from './shared/page.ts'

const world = createWorld()
const terrain = addTerrain(world, { seed: 3 })
const player = addViewer(world)
const map = addViewer(world, { position: [0, 4000, 0], target: [0, 0, 0] })
let ring = [0, -400]

const surface = {
  glsl: `uniform vec2 ring;
    void surface(inout Surface s) {
      s.emission = vec3(2., .8, .1) * smoothstep(-6., -3., -abs(distance(s.position.xz, ring) - 90.));
    }`,
  uniforms: { ring: () => ring },
}
const left = createRenderSystem(world, { canvas, viewer: player, surface })
const right = createRenderSystem(world, { canvas, viewer: map, surface })

canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  const width = canvas.clientWidth / 2
  const hit = pick(world, terrain, offsetX < width ? player : map, {
    x: offsetX % width,
    y: offsetY,
    width,
    height: canvas.clientHeight,
  })
  if (hit) ring = [hit.point[0], hit.point[2]]
})
say('Point at the ground in either view')

everyFrame((_, time) => {
  const [width, height] = [Math.floor(canvas.width / 2), canvas.height]
  const y = heightAt(world, terrain, 0, 0) + 300
  const reach = (1200 * width) / height
  Viewer.write(world, player, { position: [0, y, 0], target: [Math.sin(time / 20), y - 0.35, -Math.cos(time / 20)] })
  Viewer.write(world, map, { projection: mat4.ortho(mat4.create(), -reach, reach, -1200, 1200, 1, 6000) })
  left.configure({ viewport: [0, 0, width, height] })
  right.configure({ viewport: [width, 0, canvas.width - width, height] })
  right(left(TerrainSystem(world)))
})
