import { createWorld } from 'bitecs'
import { addTerrain, addViewer, createRenderSystem, heightAt, TerrainSystem, Viewer } from 'triplanar-terrain'

self.onmessage = ({ data: canvas }: MessageEvent<OffscreenCanvas>) => {
  // An OffscreenCanvas has no layout, so the page sends its size.
  self.onmessage = ({ data: size }) => Object.assign(canvas, size)

  const world = createWorld()
  const terrain = addTerrain(world, { seed: 3 })
  const y = heightAt(world, terrain, 0, 0) + 400
  const viewer = addViewer(world, { position: [0, y, 0] })
  const render = createRenderSystem(world, { canvas })

  requestAnimationFrame(function frame(now) {
    Viewer.write(world, viewer, { target: [Math.sin(now / 20000), y - 0.2, -Math.cos(now / 20000)] })
    render(TerrainSystem(world))
    requestAnimationFrame(frame)
  })
}
