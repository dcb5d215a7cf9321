import { applyBrush, heightAt, raycast, type TerrainInput, TerrainSystem } from 'triplanar-terrain'
import { meadow } from 'triplanar-terrain/presets'
import { exhibit, load, nextFrame, quantile, type Row, race, readPixels } from '../measure.ts'
import { createStage, type Stage } from '../stage.ts'
import { frameTime } from './worlds.ts'

async function* frames(config: TerrainInput): AsyncGenerator<Row> {
  const stages = [null, {}].map((caves) => createStage({ ...config, seed: 11, caves }, { quality: { scatter: false } }))
  const shares: number[] = []
  for (let i = 0; i < 8; i++) {
    const times: number[] = []
    for (const stage of stages) {
      stage.moveTo(1900 * i, -1300 * i, i & 1 ? 1.8 : 60)
      times.push(await frameTime(stage))
    }
    shares.push(100 * (times[1] / times[0] - 1))
  }
  exhibit(stages[1].gl, 'With caves')
  const note = `worst ${Math.max(...shares).toFixed(0)}%; ${stages[1].render.stats.volumeCalls} draw`
  yield { what: 'Caves, seen from above the ground', unit: '% added to a frame', ours: quantile(shares, 0.5), note }
  stages[0].close()
  yield* digging(stages[1])
  stages[1].close()
}

async function* digging({ world, terrain, gl, render, moveTo }: Stage): AsyncGenerator<Row> {
  moveTo(0, 0, 8)
  await load(world, terrain)
  const times: number[] = []
  let slowest = 0
  for (let i = 0; i < 40; i++) {
    const [x, z] = [(i % 8) * 4 - 14, -20 - 4 * (i >> 3)]
    render(world)
    const { triangles } = render.stats
    await nextFrame()
    const start = performance.now()
    applyBrush(world, terrain, { tool: 'dig', center: [x, heightAt(world, terrain, x, z), z], radius: 3 })
    render(TerrainSystem(world))
    times.push(performance.now() - start)
    let frames = 1
    for (; render.stats.triangles === triangles && frames < 60; frames++) {
      await nextFrame()
      render(TerrainSystem(world))
    }
    slowest = Math.max(slowest, frames)
    readPixels(gl, 1, 1)
  }
  yield {
    what: 'A 3 m dig and its frame',
    unit: 'ms of main thread',
    ours: quantile(times, 0.5),
    note: `drawn within ${slowest} frames`,
  }
  const points = Array.from({ length: 2e4 }, (_, i) => [(i % 141) - 70, Math.floor(i / 141) - 70])
  const queries = await race({
    heightAt: () => points.map(([x, z]) => heightAt(world, terrain, x, z)),
    raycast: () =>
      points.map(([x, z]) => raycast(world, terrain, [x, heightAt(world, terrain, x, z) + 2, z], [z, -20, -x], 100)),
  })
  for (const [what, time] of Object.entries(queries))
    yield { what: `${what} among caves, loaded`, unit: 'ns', ours: (1e6 * time) / points.length }
}

export const caves = (): AsyncGenerator<Row> => frames(meadow)
