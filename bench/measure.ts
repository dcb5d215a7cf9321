import type { World } from 'bitecs'
import { TerrainSystem, terrainStatus } from 'triplanar-terrain'

/** One line of results. Peers are in the same unit as ours. */
export interface Row {
  what: string
  unit: string
  ours: number
  peers?: Record<string, number>
  note?: string
}

export type Suite = () => AsyncGenerator<Row>

export const WIDTH = 1920
export const HEIGHT = 1080

export const quantile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))]

export const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame)
export const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve))

/** The median milliseconds of each contender. They take turns, after a warm-up round. */
export async function race<K extends string>(
  contenders: Record<K, () => unknown>,
  rounds = 7,
): Promise<Record<K, number>> {
  const entries = Object.entries<() => unknown>(contenders).map(([name, run]) => ({ name, run, times: [] as number[] }))
  for (let round = -1; round < rounds; round++) {
    for (const { run, times } of entries) {
      await pause()
      const start = performance.now()
      await run()
      if (round >= 0) times.push(performance.now() - start)
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, quantile(times, 0.5)])) as Record<K, number>
}

/** A row from a race that has a contender called `ours`. `scale` turns its milliseconds into `unit`. */
export function rowOf(what: string, unit: string, times: Record<string, number>, scale: number, note?: string): Row {
  const { ours, ...peers } = Object.fromEntries(Object.entries(times).map(([name, time]) => [name, time * scale]))
  return { what, unit, ours, peers, note }
}

/** A context on a canvas of the benchmark's size, which keeps that size because it is on no page. */
export function createContext(): WebGL2RenderingContext {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT })
  const gl = canvas.getContext('webgl2', { antialias: false, alpha: false, preserveDrawingBuffer: true })
  if (!gl) throw new Error('the benchmark needs WebGL2')
  return gl
}

export const releaseContext = (gl: WebGL2RenderingContext): void => gl.getExtension('WEBGL_lose_context')?.loseContext()

export function readPixels(gl: WebGL2RenderingContext, width = WIDTH, height = HEIGHT): Uint8Array {
  const pixels = new Uint8Array(4 * width * height)
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
  return pixels
}

export const BATCH = 20

/** `BATCH` frames, closed by a read that waits for the GPU. */
export const batchOf = (gl: WebGL2RenderingContext, draw: () => unknown) => (): void => {
  for (let i = 0; i < BATCH; i++) draw()
  readPixels(gl, 1, 1)
}

export async function load(world: World, terrain: number): Promise<void> {
  do await pause()
  while (!terrainStatus(TerrainSystem(world), terrain).ready)
}

/** Puts a contender's picture on the page, so that a mistake in its setup shows. */
export function exhibit(gl: WebGL2RenderingContext, caption: string): void {
  const figure = document.createElement('figure')
  const copy = Object.assign(document.createElement('canvas'), { width: WIDTH / 2, height: HEIGHT / 2 })
  copy.getContext('2d')?.drawImage(gl.canvas, 0, 0, copy.width, copy.height)
  figure.append(copy, Object.assign(document.createElement('figcaption'), { textContent: caption }))
  document.querySelector('#pictures')?.append(figure)
}
