import { type TerrainInput, TerrainSystem, terrainStatus } from 'triplanar-terrain'
import { mixed } from 'triplanar-terrain/presets'
import { createContext, nextFrame, quantile, type Row, readPixels } from '../measure.ts'
import { createStage } from '../stage.ts'

const FRAMES = 600
const METRES_A_FRAME = 200 / 60

/** Adds the time that workers' replies take on this thread to `total.milliseconds`. */
function timeReplies(total: { milliseconds: number }): () => void {
  const Untimed = Worker
  globalThis.Worker = class extends Untimed {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options)
      // This listener runs before the library's handler, and adds one that runs after it.
      let start = 0
      this.addEventListener('message', () => (start = performance.now()))
      queueMicrotask(() => this.addEventListener('message', () => (total.milliseconds += performance.now() - start)))
    }
  }
  return () => (globalThis.Worker = Untimed)
}

async function* fly(what: string, config: TerrainInput): AsyncGenerator<Row> {
  const replies = { milliseconds: 0 }
  const restore = timeReplies(replies)
  const gl = createContext()
  const start = performance.now()
  const { world, terrain, render, moveTo, close } = createStage({ seed: 5, ...config }, {}, gl)
  moveTo(0, 0, 50)
  TerrainSystem(world)
  const generated = performance.now() - start
  render(world)
  readPixels(gl, 1, 1)
  const note = `${generated.toFixed(0)} before the first draw`
  yield { what: `${what}: to the whole horizon`, unit: 'ms', ours: performance.now() - start, note }
  while (!terrainStatus(world, terrain).ready) {
    await nextFrame()
    render(TerrainSystem(world))
    gl.flush()
  }
  readPixels(gl, 1, 1)
  yield { what: `${what}: to full detail`, unit: 'ms', ours: performance.now() - start }

  const times: number[] = []
  const drawing: number[] = []
  for (let frame = 0; frame < FRAMES; frame++) {
    replies.milliseconds = 0
    await nextFrame()
    moveTo(0, -frame * METRES_A_FRAME, 50)
    const before = performance.now()
    TerrainSystem(world)
    const streamed = performance.now()
    render(world)
    drawing.push(performance.now() - streamed)
    times.push(performance.now() - before + replies.milliseconds)
    // In place of presenting the frame, which a canvas off the page never does.
    gl.flush()
  }
  yield {
    what: `${what}: main thread in flight, median`,
    unit: 'ms a frame',
    ours: quantile(times, 0.5),
    note: `${quantile(drawing, 0.5).toFixed(2)} in the render system`,
  }
  yield { what: `${what}: main thread in flight, 99th percentile`, unit: 'ms a frame', ours: quantile(times, 0.99) }
  close()
  restore()
}

export async function* streaming(): AsyncGenerator<Row> {
  yield* fly('The default world', {})
  yield* fly('The mixed world', mixed)
}
