import { canvas, say } from './shared/page.ts'

const worker = new Worker(new URL('./offscreen-worker.ts', import.meta.url), { type: 'module' })
const offscreen = canvas.transferControlToOffscreen()
worker.postMessage(offscreen, [offscreen])
new ResizeObserver(() => {
  worker.postMessage({ width: canvas.clientWidth * devicePixelRatio, height: canvas.clientHeight * devicePixelRatio })
}).observe(canvas)
say('The world, its systems and its drawing are all in a worker')
