import { vec3 } from 'gl-matrix'

const TURN_A_PIXEL = 0.004

/** Drag to look. WASD or the arrows move, Q and E sink and rise, Shift hurries. A second finger moves forward. */
export class Controls {
  yaw = 0
  pitch = -0.2
  /** Nobody has moved yet. */
  isIdle = true
  readonly #keys = new Set<string>()
  readonly #pointers = new Map<number, PointerEvent>()

  constructor(element: HTMLElement) {
    addEventListener('keydown', ({ code, target }) => target === document.body && this.#keys.add(code))
    addEventListener('keyup', ({ code }) => this.#keys.delete(code))
    addEventListener('blur', () => this.#keys.clear())
    element.addEventListener('pointerdown', (event) => {
      element.setPointerCapture(event.pointerId)
      this.#pointers.set(event.pointerId, event)
    })
    element.addEventListener('lostpointercapture', ({ pointerId }) => this.#pointers.delete(pointerId))
    element.addEventListener('pointermove', (event) => {
      const last = this.#pointers.get(event.pointerId)
      if (!last) return
      this.#pointers.set(event.pointerId, event)
      this.yaw += (event.clientX - last.clientX) * TURN_A_PIXEL
      this.pitch = Math.max(-1.5, Math.min(this.pitch - (event.clientY - last.clientY) * TURN_A_PIXEL, 1.5))
    })
  }

  get forward(): vec3 {
    return [Math.sin(this.yaw) * Math.cos(this.pitch), Math.sin(this.pitch), -Math.cos(this.yaw) * Math.cos(this.pitch)]
  }

  /** Moves `position` as the keys ask, by up to `metres`, and returns the values for a viewer there. */
  move(position: number[], metres: number): { position: number[]; target: vec3 } {
    const held = (...codes: string[]): number => Number(codes.some((code) => this.#keys.has(code)))
    const ahead = held('KeyW', 'ArrowUp') - held('KeyS', 'ArrowDown') + Number(this.#pointers.size > 1)
    const right = held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft')
    const step = [right * Math.cos(this.yaw), held('KeyE') - held('KeyQ'), right * Math.sin(this.yaw)]
    vec3.scaleAndAdd(step, step, this.forward, ahead)
    vec3.scaleAndAdd(position, position, step, metres * (1 + 4 * held('ShiftLeft', 'ShiftRight')))
    this.isIdle &&= vec3.length(step) === 0
    return { position, target: vec3.add([0, 0, 0], position, this.forward) }
  }
}
