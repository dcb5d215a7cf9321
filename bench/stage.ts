import { createWorld, removeEntity, type World } from 'bitecs'
import {
  addTerrain,
  addViewer,
  createRenderSystem,
  heightAt,
  type RenderSettings,
  type RenderSystem,
  type TerrainInput,
  Viewer,
} from 'triplanar-terrain'
import { createContext, releaseContext } from './measure.ts'

export interface Stage {
  world: World
  terrain: number
  gl: WebGL2RenderingContext
  render: RenderSystem
  /** Puts the viewer `above` the ground or the sea, looking north and a little down. */
  moveTo(x: number, z: number, above: number): void
  close(): void
}

/** One terrain and one viewer on a canvas of their own. */
export function createStage(config: TerrainInput, settings: RenderSettings = {}, gl = createContext()): Stage {
  const world = createWorld()
  const terrain = addTerrain(world, config, { scatter: Object(settings.quality).scatter })
  const viewer = addViewer(world)
  return {
    world,
    terrain,
    gl,
    render: createRenderSystem(world, { canvas: gl.canvas, ...settings }),
    moveTo(x, z, above) {
      const y = Math.max(heightAt(world, terrain, x, z), config.seaLevel ?? -Infinity) + above
      Viewer.write(world, viewer, { position: [x, y, z], target: [x, y - 280, z - 1000] })
    },
    close() {
      removeEntity(world, terrain)
      releaseContext(gl)
    },
  }
}
