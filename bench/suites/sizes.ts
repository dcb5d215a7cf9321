import { addEntity, createWorld, type World } from 'bitecs'
import {
  addMesh,
  addTerrain,
  applyBrush,
  ColliderAnchor,
  Grounded,
  heightAt,
  heightsAt,
  loadTerrain,
  raycasts,
  saveTerrain,
  scatterIn,
  surfacesAt,
  type TerrainInput,
  TerrainSystem,
} from 'triplanar-terrain'
import { exportHeightmap } from 'triplanar-terrain/heightmap'
import { alpine } from 'triplanar-terrain/presets'
import { createRandom } from '../../src/land/random.ts'
import { pause, quantile, type Row } from '../measure.ts'

/** Sets a task up in a new world, and returns the part to time. `size` multiplies its count, area or volume. */
type Task = (world: World, terrain: number, size: number) => (() => unknown) | Promise<() => unknown>

const random = createRandom(2)
const sideOf = (metres: number, size: number): number => metres * Math.sqrt(size)
const pointsIn = (side: number, count: number): Float64Array =>
  Float64Array.from({ length: 2 * count }, () => side * random())
const square = (side: number) => ({ min: [0, 0], max: [side, side] }) as const

/** The query cache takes a few passes to grow to a wide field. */
function warmed(run: () => unknown): () => unknown {
  for (let pass = 0; pass < 5; pass++) run()
  return run
}

function sculpt(world: World, terrain: number, size: number): void {
  const points = pointsIn(sideOf(500, size), 100 * size)
  for (let i = 0; i < points.length; i += 2)
    applyBrush(world, terrain, { tool: 'raise', center: [points[i], 0, points[i + 1]], radius: 20 })
}

const colliders: Task = (world, _, size) => {
  ColliderAnchor.write(world, addEntity(world), { radius: sideOf(50, size) })
  return () => TerrainSystem(world)
}

const asking =
  (query: (world: World, terrain: number, points: Float64Array) => unknown): Task =>
  (world, terrain, size) => {
    const points = pointsIn(sideOf(500, size), 1e4 * size)
    return warmed(() => query(world, terrain, points))
  }

const brushing =
  (tool: 'raise' | 'smooth'): Task =>
  (world, terrain, size) =>
  () =>
    applyBrush(world, terrain, { tool, center: [0, 0, 0], radius: sideOf(20, size) })

const TASKS: [what: string, task: Task, config?: TerrainInput][] = [
  ['heightsAt, 10,000 points asked again over 500 m', asking(heightsAt)],
  ['surfacesAt, the same', asking(surfacesAt)],
  [
    'raycasts, 1000 rays asked again over 500 m',
    (world, terrain, size) => {
      const rays = Array.from({ length: 1000 * size }, () => {
        const [x, z] = pointsIn(sideOf(500, size), 1)
        return [x, heightAt(world, terrain, x, z) + 20, z, random() - 0.5, -0.3, random() - 0.5]
      }).flat()
      return warmed(() => raycasts(world, terrain, rays, 100))
    },
  ],
  [
    'A pass over 1000 grounded entities on 500 m',
    (world, _, size) => {
      for (let i = 0; i < 1000 * size; i++) {
        const [x, z] = pointsIn(sideOf(500, size), 1)
        Grounded.write(world, addEntity(world), { position: [x, 0, z] })
      }
      return warmed(() => TerrainSystem(world))
    },
  ],
  ['Colliders within 50 m', colliders],
  ['Colliders within 50 m, among caves', colliders, { caves: {} }],
  [
    'scatterIn, 300 m of alpine',
    (world, terrain, size) => () => scatterIn(world, terrain, square(sideOf(300, size))),
    alpine,
  ],
  ['A 20 m raise', brushing('raise')],
  ['A 20 m smooth', brushing('smooth')],
  [
    'A 5 m dig',
    (world, terrain, size) => {
      const center = [0, heightAt(world, terrain, 0, 0), 0] as const
      return () => applyBrush(world, terrain, { tool: 'dig', center, radius: 5 * Math.cbrt(size) })
    },
  ],
  [
    'addMesh, 1000 times',
    (world, terrain, size) => () => {
      const geometry = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] }
      for (let i = 0; i < 1000 * size; i++) addMesh(world, geometry, { terrain, position: [i, 0, 0] })
    },
  ],
  ['Export, 512² at 1 m', (world, terrain, size) => () => exportHeightmap(world, terrain, square(sideOf(511, size)))],
  [
    'Export, 64² at 32 m',
    (world, terrain, size) => () => exportHeightmap(world, terrain, { ...square(sideOf(32 * 63, size)), cellSize: 32 }),
  ],
  [
    'Save, after 100 strokes over 500 m',
    (world, terrain, size) => {
      sculpt(world, terrain, size)
      return () => saveTerrain(world, terrain)
    },
  ],
  [
    'Load, the same',
    async (world, terrain, size) => {
      sculpt(world, terrain, size)
      const bytes = await saveTerrain(world, terrain)
      return () => loadTerrain(createWorld(), bytes, { workers: 0 })
    },
  ],
]

/** The median of three seeds, after one to warm up. */
async function timeOf(task: Task, size: number, config?: TerrainInput): Promise<number> {
  const times: number[] = []
  for (const seed of [20, 21, 22, 23]) {
    const world = createWorld()
    const run = await task(world, addTerrain(world, { ...config, seed }, { workers: 0 }), size)
    await pause()
    const start = performance.now()
    await run()
    times.push(performance.now() - start)
  }
  return quantile(times.slice(1), 0.5)
}

/** Each call that a game makes, at a usual size and at ten times that, on the default ground. */
export async function* sizes(): AsyncGenerator<Row> {
  for (const [what, task, config] of TASKS) {
    const large = await timeOf(task, 10, config)
    yield { what, unit: 'ms', ours: await timeOf(task, 1, config), peers: { 'ten times the size': large } }
  }
}
