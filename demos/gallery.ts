// One still picture, named in the query string. `npm run gallery` saves them all.
import { createWorld } from 'bitecs'
import {
  addEnvironment,
  addTerrain,
  addViewer,
  createRenderSystem,
  heightAt,
  type TerrainInput,
  TerrainSystem,
  terrainStatus,
} from 'triplanar-terrain'
import { alpine, canyon, desert, islands, meadow, mixed, tundra, volcanic } from 'triplanar-terrain/presets'
import { canvas, say } from './shared/page.ts'

/** The viewer's x and z, its height above the ground, and its heading and pitch in degrees. */
type Stance = [x: number, z: number, above: number, heading: number, pitch: number]

const PICTURES: Record<string, [config: TerrainInput, stance: Stance]> = {
  default: [{ seed: 7 }, [0, 0, 300, 0, -11]],
  alpine: [{ ...alpine, seed: 7 }, [-23800, -30100, 130, 0, -4]],
  forest: [{ ...alpine, seed: 7 }, [-23790, -30310, 1.7, 25, 6]],
  meadow: [{ ...meadow, seed: 7 }, [-700, -16800, 45, 0, -7]],
  desert: [{ ...desert, seed: 7 }, [-25200, -30100, 70, 0, -5]],
  canyon: [{ ...canyon, seed: 7 }, [16800, -7000, 120, 0, -12]],
  tundra: [{ ...tundra, seed: 7 }, [30100, 25900, 130, 0, -5]],
  volcanic: [{ ...volcanic, seed: 7 }, [19300, -10700, 110, 10, -1]],
  islands: [{ ...islands, seed: 7 }, [-26350, 22400, 90, 10, -9]],
  mixed: [{ ...mixed, seed: 7 }, [-14000, -46500, 700, 5, -10]],
  caves: [{ ...meadow, seed: 7, caves: {} }, [613, -865, 2.2, 184, -11]],
}

async function draw(config: TerrainInput, [x, z, above, heading, pitch]: Stance): Promise<void> {
  const world = createWorld()
  const terrain = addTerrain(world, config)
  const y = Math.max(heightAt(world, terrain, x, z), config.seaLevel ?? -Infinity) + above
  const [turn, rise] = [heading, pitch].map((degrees) => (degrees * Math.PI) / 180)
  addViewer(world, { position: [x, y, z], target: [x + Math.sin(turn), y + Math.tan(rise), z - Math.cos(turn)] })
  addEnvironment(world, { sea: { waveSpeed: 0 } })
  const render = createRenderSystem(world, { canvas, quality: { antialias: true } })
  while (!terrainStatus(TerrainSystem(world), terrain).ready) await new Promise(requestAnimationFrame)
  render(world)
  await new Promise(requestAnimationFrame)
}

const name = location.search.slice(1)
if (Object.hasOwn(PICTURES, name)) Object.assign(window, { report: draw(...PICTURES[name]) })
else
  say(
    `Add one of these to the address: ${Object.keys(PICTURES)
      .map((key) => `?${key}`)
      .join(' ')}`,
  )
