import { createWorld } from 'bitecs'
import { vec3 } from 'gl-matrix'
import {
  addTerrain,
  addViewer,
  applyBrush,
  createRenderSystem,
  Grounded,
  heightAt,
  raycast,
  TerrainSystem,
  undoBrush,
  Viewer,
} from 'triplanar-terrain'
import { meadow } from 'triplanar-terrain/presets'
import { Controls } from './shared/controls.ts'
import { canvas, everyFrame, say } from './shared/page.ts'

const EYE_HEIGHT = 1.7
const BODY_RADIUS = 0.7
const BRUSH_RADIUS = 2.4
const ARM = 14
/** In a meadow, facing the mouth of a cave. */
const START = { x: 612, z: -870, yaw: Math.PI }

const world = createWorld()
const terrain = addTerrain(world, { ...meadow, seed: 7, caves: {} })
const player = addViewer(world, {
  position: [START.x, heightAt(world, terrain, START.x, START.z) + EYE_HEIGHT, START.z],
  near: 0.1,
})
Grounded.write(world, player, { offset: EYE_HEIGHT })
const render = createRenderSystem(world, { canvas })
const controls = new Controls(canvas)
controls.yaw = START.yaw

/** Where a step ends. One into rock slides along it. */
function walk(from: readonly number[], to: number[]): number[] {
  const step = vec3.subtract([0, 0, 0], [to[0], from[1], to[2]], from)
  for (let tries = 0; tries < 3 && vec3.length(step) > 1e-4; tries++) {
    const wall = raycast(world, terrain, from, step, vec3.length(step) + BODY_RADIUS)
    if (!wall) return [...vec3.add(step, from, step)]
    const away = vec3.normalize([0, 0, 0], [wall.normal[0], 0, wall.normal[2]])
    vec3.scaleAndAdd(step, step, away, -vec3.dot(step, away))
  }
  return [...from]
}

function carve(tool: 'dig' | 'fill'): void {
  const { position } = Viewer.read(world, player)
  const hit = raycast(world, terrain, position, controls.forward, ARM)
  if (!hit || (tool === 'fill' && hit.distance < BRUSH_RADIUS + BODY_RADIUS)) return
  applyBrush(world, terrain, { tool, center: hit.point, radius: BRUSH_RADIUS })
}

canvas.addEventListener('dblclick', () => carve('dig'))
addEventListener('keydown', ({ code }) => {
  if (code === 'Space') carve('dig')
  if (code === 'KeyF') carve('fill')
  if (code === 'KeyZ') undoBrush(world, terrain)
})

everyFrame((step) => {
  const from = Viewer.read(world, player).position
  Viewer.write(world, player, { position: walk(from, controls.move([...from], 5 * step).position) })
  TerrainSystem(world)
  const { position } = Viewer.read(world, player)
  const roof = heightAt(world, terrain, position[0], position[2]) - position[1]
  // The lamp comes up slowly on the way in.
  const lamp = { range: 0.01 + Math.max(0, Math.min(2 * roof, 12)) }
  Viewer.write(world, player, { target: vec3.add([0, 0, 0], position, controls.forward), lamp })
  render(world)
  say(
    `${roof > 0 ? `${roof.toFixed(0)} m under the ground` : 'In the open'}\nDrag to look · WASD to walk · Space or a double tap to dig · F to fill · Z to undo`,
  )
})
