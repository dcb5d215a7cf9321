import { createWorld } from 'bitecs'
import { decode, encode } from 'fast-png'
import {
  addTerrain,
  addViewer,
  applyBrush,
  chunkAt,
  chunkMesh,
  heightAt,
  type Stroke,
  TerrainSystem,
  terrainStatus,
  Viewer,
} from 'triplanar-terrain'
import { readHeightmap } from 'triplanar-terrain/heightmap'
import { createContext, load, nextFrame, pause, quantile, type Row, race, readPixels, rowOf } from '../measure.ts'
import { createStage, type Stage } from '../stage.ts'

const RADIUS = 20
const STROKES = 100
/** A slow renderer stops a drag after this long. */
const DRAG_MS = 4000
const PATIENCE = 60

const TOOLS = {
  raise: { tool: 'raise', amount: 0.5 },
  smooth: { tool: 'smooth' },
  paint: { tool: 'paint', layer: 'snow', strength: 0.3 },
} as const

/** Main-thread milliseconds of `edit` and the frame after it. The wait for the GPU is not counted. */
async function timeFrame({ world, gl, render }: Stage, edit?: () => unknown): Promise<number> {
  await nextFrame()
  const start = performance.now()
  edit?.()
  render(TerrainSystem(world))
  const time = performance.now() - start
  readPixels(gl, 1, 1)
  return time
}

/** A drag of one stroke a frame, so that work put off to a later frame is counted too. The first stroke is included. */
async function* drag(stage: Stage, name: keyof typeof TOOLS, z: number, idle: number): AsyncGenerator<Row> {
  const times: number[] = []
  for (let i = 0, end = performance.now() + DRAG_MS; i < STROKES && performance.now() < end; i++) {
    const stroke: Stroke = { ...TOOLS[name], center: [i - STROKES / 2, 0, z], radius: RADIUS }
    times.push(await timeFrame(stage, () => applyBrush(stage.world, stage.terrain, stroke, { merge: i > 0 })))
  }
  const what = `A ${RADIUS} m ${name} brush, over an idle frame`
  yield { what: `${what}, median`, unit: 'ms', ours: quantile(times, 0.5) - idle, note: 'target 1' }
  yield {
    what: `${what}, 95th percentile`,
    unit: 'ms',
    ours: quantile(times, 0.95) - idle,
    note: `${times.length} strokes`,
  }
}

/** The height of the active chunk's vertex at a place. */
function vertexHeight({ world, terrain }: Stage, x: number, z: number): number {
  const { origin, positions } = chunkMesh(world, chunkAt(world, terrain, x, z) as number)
  const at = positions.findIndex(
    (metres, i) => i % 3 === 0 && origin[0] + metres === x && origin[2] + positions[i + 2] === z,
  )
  return positions[at + 1]
}

async function framesToShow(stage: Stage, x: number, z: number): Promise<number> {
  const wanted = vertexHeight(stage, x, z) + 5
  applyBrush(stage.world, stage.terrain, { tool: 'raise', center: [x, 0, z], radius: RADIUS, amount: 5 })
  for (let frames = 1; frames <= PATIENCE; frames++) {
    await timeFrame(stage)
    if (Math.abs(vertexHeight(stage, x, z) - wanted) < 0.01) return frames
  }
  throw new Error(`the stroke at ${x}, ${z} is not in its chunk after ${PATIENCE} frames`)
}

async function* brushes(): AsyncGenerator<Row> {
  const gl = createContext()
  // Only this thread is timed, so few pixels will do, and a software renderer gets through the suite.
  Object.assign(gl.canvas, { width: 160, height: 90 })
  const stage = createStage({ seed: 5 }, {}, gl)
  stage.moveTo(0, 0, 30)
  await load(stage.world, stage.terrain)
  do await timeFrame(stage)
  while (stage.render.stats.bakeCalls + stage.render.stats.loadingTextures > 0)

  const times: number[] = []
  for (let i = 0; i < 15; i++) times.push(await timeFrame(stage))
  const idle = quantile(times, 0.5)
  yield { what: 'An idle frame, median', unit: 'ms', ours: idle }
  yield* drag(stage, 'raise', -60, idle)
  yield* drag(stage, 'smooth', -70, idle)
  yield* drag(stage, 'paint', -60, idle)

  const frames: number[] = []
  for (const z of [-32, -64, -128, -256, -512]) frames.push(await framesToShow(stage, 0, z))
  yield { what: 'Until a stroke is in its chunk, worst', unit: 'frames', ours: Math.max(...frames), note: 'target 3' }
  stage.close()
}

/** Returns a function that streams the edited ground afresh on this thread, and gives the milliseconds a chunk. */
function editedGround(strokes: number): () => Promise<number> {
  const world = createWorld()
  const terrain = addTerrain(world, { seed: 5, viewDistance: 60 }, { workers: 0, timeBudget: 1e6 })
  // The first ten cover all that loads, so that every chunk is edited. The others are spread over the same ground.
  for (let i = 0; i < strokes; i++) {
    const distance = 2 * Math.sqrt(i)
    const center = [distance * Math.cos(2.4 * i), 0, distance * Math.sin(2.4 * i)] as const
    applyBrush(world, terrain, { ...(i % 2 ? TOOLS.paint : TOOLS.raise), center, radius: i < 10 ? 500 : RADIUS })
  }
  const viewer = addViewer(world)
  const visit = (x: number): void => {
    Viewer.write(world, viewer, { position: [x, heightAt(world, terrain, x, 0) + 2, 0] })
    while (!terrainStatus(TerrainSystem(world), terrain).ready);
  }
  return async () => {
    visit(50_000)
    if (chunkAt(world, terrain, 0, 0) !== null) throw new Error('the edited ground was not unloaded')
    await pause()
    const start = performance.now()
    visit(0)
    return (performance.now() - start) / terrainStatus(world, terrain).chunks
  }
}

async function* streamingAfterStrokes(): AsyncGenerator<Row> {
  const grounds = [10_000, 10, 0].map((strokes) => ({ stream: editedGround(strokes), times: [] as number[] }))
  for (let round = 0; round < 15; round++) for (const { stream, times } of grounds) times.push(await stream())
  const [ours, few, none] = grounds.map(({ times }) => quantile(times, 0.5))
  const peers = { 'after 10': few, unedited: none }
  yield { what: 'Streaming after 10,000 strokes', unit: 'ms a chunk', ours, peers }
}

/** Hills, with noise in the low bits as in surveyed ground. */
function pngOf(side: number): Uint8Array {
  const wave = Float32Array.from({ length: side }, (_, i) => Math.sin(i / 310) + 0.3 * Math.sin(i / 47))
  const data = new Uint16Array(side * side)
  for (let i = 0, noise = 1; i < data.length; i++) {
    noise = (Math.imul(noise, 1664525) + 1013904223) | 0
    data[i] = 32768 + 15000 * wave[i % side] * wave[Math.floor(i / side)] + (noise >>> 28)
  }
  return encode({ width: side, height: side, data, depth: 16, channels: 1 }, { zlib: { level: 1 } })
}

async function* importing(): AsyncGenerator<Row> {
  for (const side of [1025, 2049, 4097]) {
    const bytes = pngOf(side)
    const times = await race({ ours: () => readHeightmap(bytes), 'fast-png': () => decode(bytes) }, 3)
    const note = `${Math.round(times.ours)} ms, ${(times.ours / times['fast-png']).toFixed(2)} times the decoder's; target 1.5`
    yield rowOf(`Importing a ${side}² 16-bit PNG`, 'ns a sample', times, 1e6 / side ** 2, note)
  }
}

export async function* editing(): AsyncGenerator<Row> {
  yield* brushes()
  yield* streamingAfterStrokes()
  yield* importing()
}
