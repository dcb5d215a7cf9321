import { createWorld } from 'bitecs'
import {
  addTerrain,
  addViewer,
  createRenderSystem,
  heightAt,
  TerrainSystem,
  terrainStatus,
  Viewer,
} from 'triplanar-terrain'
import { alpine } from 'triplanar-terrain/presets'
import { Controls } from './shared/controls.ts'
import { canvas, everyFrame, say } from './shared/page.ts'

const SPEED = 120

const world = createWorld()
const terrain = addTerrain(world, { ...alpine, seed: new URLSearchParams(location.search).get('seed') ?? 3 })
const viewer = addViewer(world)
const render = createRenderSystem(world, { canvas })
const controls = new Controls(canvas)
const progress = document.querySelector('progress') as HTMLProgressElement
const position = [0, heightAt(world, terrain, 0, 0) + 400, 0]
let frameTime = 1 / 60
let workTime = 0

/** Until the player takes over, flies on at a height that clears the ground ahead. */
function cruise(step: number): void {
  const [x, , z] = controls.forward
  position[0] += x * SPEED * step
  position[2] += z * SPEED * step
  const ahead = [0, 500, 1000].map((metres) =>
    heightAt(world, terrain, position[0] + x * metres, position[2] + z * metres),
  )
  position[1] += (Math.max(...ahead) + 350 - position[1]) * 0.3 * step
}

everyFrame((step) => {
  if (controls.isIdle) cruise(step)
  position[1] = Math.max(position[1], heightAt(world, terrain, position[0], position[2]) + 2)
  Viewer.write(world, viewer, controls.move(position, SPEED * step))

  const start = performance.now()
  render(TerrainSystem(world))
  workTime += 0.05 * (performance.now() - start - workTime)
  frameTime += 0.05 * (step - frameTime)

  const status = terrainStatus(world, terrain)
  progress.value = status.progress
  progress.hidden = status.progress > 0.95
  say(`${Math.round(1 / frameTime)} fps · ${workTime.toFixed(1)} ms on this thread
${status.chunks} chunks · ${Math.round(render.stats.triangles / 1000)}k triangles · ${render.stats.drawCalls} draw
Drag to look · WASD, Q, E or two fingers to fly · Shift to hurry`)
})
