import { addComponent } from 'bitecs'
import { BoxGeometry, type BufferGeometry, ConeGeometry, IcosahedronGeometry, TorusGeometry } from 'three'
import { addMesh, bindPosition, heightAt, TerrainSystem } from 'triplanar-terrain'
import { createRandom } from '../../src/land/random.ts'
import { exhibit, nextFrame, quantile, type Row, readPixels } from '../measure.ts'
import { createStage, type Stage } from '../stage.ts'
import { frameTime } from './worlds.ts'

const COUNT = 10_000
const SHAPES: BufferGeometry[] = [
  new IcosahedronGeometry(1, 1),
  new BoxGeometry(1.5, 1.5, 1.5),
  new ConeGeometry(1, 2, 8),
  new TorusGeometry(1, 0.5, 6, 10),
]

async function mainThread({ world, gl, render }: Stage, move?: () => void): Promise<number> {
  const times: number[] = []
  for (let i = 0; i < 60; i++) {
    await nextFrame()
    move?.()
    const start = performance.now()
    render(TerrainSystem(world))
    times.push(performance.now() - start)
    readPixels(gl, 1, 1)
  }
  return quantile(times, 0.5)
}

export async function* meshes(): AsyncGenerator<Row> {
  const stage = createStage({ seed: 7 })
  const { world, terrain } = stage
  stage.moveTo(0, 0, 12)
  const [bareFrame, bareMain] = [await frameTime(stage), await mainThread(stage)]

  const random = createRandom(1)
  const geometries = SHAPES.map(({ attributes, index }) => ({
    positions: attributes.position.array,
    normals: attributes.normal.array,
    indices: index?.array,
  }))
  const Position = { x: [] as number[], y: [] as number[], z: [] as number[] }
  const entities = Array.from({ length: COUNT }, (_, i) => {
    const [x, z] = [1000 * random() - 500, -1000 * random()]
    const position = [x, heightAt(world, terrain, x, z), z] as const
    const rotation = [random(), random(), random(), random()] as const
    const eid = addMesh(world, geometries[i % 4], {
      terrain,
      position,
      rotation,
      scale: 1 + 2 * random(),
      triplanar: { sharpness: 2 + (i % 5) },
    })
    ;[Position.x[eid], Position.y[eid], Position.z[eid]] = position
    return eid
  })
  const what = `${COUNT} meshes of 4 shapes`
  const added = (await frameTime(stage)) - bareFrame
  yield { what, unit: 'ms added to a frame', ours: added, note: `${stage.render.stats.meshCalls} draws` }
  exhibit(stage.gl, what)
  yield { what: `${what}, still`, unit: 'ms added to the main thread', ours: (await mainThread(stage)) - bareMain }

  for (const eid of entities) addComponent(world, eid, Position)
  bindPosition(world, Position)
  const rise = (): void => {
    for (const eid of entities) Position.y[eid] += 0.01
  }
  yield {
    what: `${what}, all moving`,
    unit: 'ms added to the main thread',
    ours: (await mainThread(stage, rise)) - bareMain,
  }
  stage.close()
}
