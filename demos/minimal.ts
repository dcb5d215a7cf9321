import { createWorld, pipe } from 'bitecs'
import { addTerrain, addViewer, createRenderSystem, heightAt, TerrainSystem } from 'triplanar-terrain'

const canvas = document.querySelector('canvas') as HTMLCanvasElement
const world = createWorld()
const terrain = addTerrain(world, { seed: 7 })
const y = heightAt(world, terrain, 0, 0) + 300
addViewer(world, { position: [0, y, 0], target: [0, y - 200, -1000] })
const update = pipe(TerrainSystem, createRenderSystem(world, { canvas }))

requestAnimationFrame(function frame() {
  update(world)
  requestAnimationFrame(frame)
})
