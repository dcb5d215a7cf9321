import { addEntity, getAllEntities, getEntityComponents, removeEntity, resetWorld } from 'bitecs'
import { addTerrain, addViewer, applyBrush, Terrain, TerrainSystem, terrainStatus } from 'triplanar-terrain'
import { expect, onTestFinished, test, vi } from 'vitest'
import { chunksOf, settle, setup } from '../helpers.js'
import { groundOf, stream } from '../streamed.js'
import { pause } from './stage.js'

const VIEWER = { position: [0, 10, 0] }

function groundWithoutWorkers(config, stroke) {
  const scene = setup({ viewDistance: 200, ...config })
  if (stroke) applyBrush(scene.world, scene.terrain, stroke)
  settle(scene)
  return groundOf(scene)
}

/** A scene whose workers have been given jobs. `scripts` run in place of the first workers' own. */
function busyScene(count, scripts = []) {
  const workers = []
  class Listed extends Worker {
    constructor(url, options) {
      super(scripts[workers.length] ?? url, options)
      workers.push(this)
      vi.spyOn(this, 'terminate')
    }
  }
  vi.stubGlobal('Worker', Listed)
  const scene = setup({ viewDistance: 200 }, VIEWER, { workers: count })
  onTestFinished(() => {
    removeEntity(scene.world, scene.terrain)
    vi.unstubAllGlobals()
    vi.restoreAllMocks()
  })
  expect(terrainStatus(TerrainSystem(scene.world), scene.terrain).pending).toBeGreaterThan(0)
  return { ...scene, workers }
}

const answerOf = (worker) => new Promise((resolve) => worker.addEventListener('message', resolve, { once: true }))

function skipAMinute() {
  const now = performance.now.bind(performance)
  vi.spyOn(performance, 'now').mockImplementation(() => now() + 60_000)
}

test('a worker that hangs is reported once and not replaced, and its work is redone with the edits', async () => {
  const scene = busyScene(2, [
    URL.createObjectURL(new Blob(['onmessage = () => { for (;;); }'], { type: 'text/javascript' })),
  ])
  const { world, terrain, workers, errors } = scene
  const stroke = { tool: 'raise', center: [0, 0, 0], radius: 30, amount: 4 }
  applyBrush(world, terrain, stroke)
  await answerOf(workers[1])
  for (let pass = 0; pass < 100; pass++) TerrainSystem(world)
  expect([errors, terrainStatus(world, terrain).ready]).toEqual([[], false])
  skipAMinute()
  await stream(scene)
  expect(groundOf(scene)).toEqual(groundWithoutWorkers({}, stroke))
  Terrain.write(world, terrain, { seed: 1 })
  await stream(scene)
  expect(errors.map(({ message }) => message)).toEqual([expect.stringMatching(/worker gave no answer/)])
  expect(workers.map(({ terminate }) => terminate.mock.calls.length)).toEqual([1, 1])
})

test('a minute in a hidden tab is not taken for a hang', async () => {
  const scene = busyScene(1)
  TerrainSystem(scene.world)
  skipAMinute()
  TerrainSystem(scene.world)
  await answerOf(scene.workers[0])
  expect(scene.errors).toEqual([])
})

test('answers for a removed viewer and removed chunks leave the new owners of their ids alone', async () => {
  const scene = busyScene(1)
  const { world, terrain, viewer, workers } = scene
  const gone = [viewer, ...chunksOf(world).map(({ eid }) => eid)]
  for (const eid of gone) removeEntity(world, eid)
  const own = gone.map(() => addEntity(world))
  expect(own.toSorted()).toEqual(gone.toSorted())
  TerrainSystem(world)
  await answerOf(workers[0])
  expect(getAllEntities(TerrainSystem(world)).toSorted()).toEqual([terrain, ...own].toSorted())
  addViewer(world, VIEWER)
  await stream(scene)
  expect(own.flatMap((eid) => getEntityComponents(world, eid))).toEqual([])
  expect(groundOf(scene)).toEqual(groundWithoutWorkers())
})

test.each([
  ['it is removed', ({ world, terrain }) => removeEntity(world, terrain)],
  ['the world is reset', ({ world }) => addViewer(resetWorld(world), VIEWER)],
])("a terrain's jobs do not reach its successor when %s", async (_, remove) => {
  const scene = busyScene(1)
  const { world, workers, errors } = scene
  remove(scene)
  await pause()
  const config = { shape: 3, viewDistance: 200 }
  const terrain = addTerrain(world, config, { workers: 1 })
  await stream({ world, terrain })
  expect(groundOf({ world, terrain })).toEqual(groundWithoutWorkers(config))
  removeEntity(world, terrain)
  expect([errors, workers.map(({ terminate }) => terminate.mock.calls.length)]).toEqual([[], [1, 1]])
})
