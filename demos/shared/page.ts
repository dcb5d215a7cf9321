export const canvas = document.querySelector('canvas') as HTMLCanvasElement

/** Shows text, never markup, over the view. */
export function say(text: string): void {
  const hud = document.querySelector('#hud') as HTMLElement
  if (hud.textContent !== text) hud.textContent = text
}

/** Calls `frame` before every repaint, with the seconds since the last one and since the first. */
export function everyFrame(frame: (step: number, time: number) => void): void {
  let time = 0
  let last = performance.now()
  requestAnimationFrame(function tick() {
    const now = performance.now()
    const step = Math.min((now - last) / 1000, 0.1)
    last = now
    time += step
    frame(step, time)
    requestAnimationFrame(tick)
  })
}
