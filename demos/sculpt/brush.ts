import type { World } from 'bitecs'
import { vec3 } from 'gl-matrix'
import { applyBrush, pick, type Stroke, type SurfaceHook, Terrain } from 'triplanar-terrain'
import { canvas } from '../shared/page.ts'
import { showRadius, valuesOf } from './panel.ts'

type Point = [x: number, y: number, z: number]

/** A fast drag is filled in with up to this many strokes a frame. */
const MAX_STROKES = 8

function strokeOf(center: Point, radius: number, seconds: number): Stroke {
  const { tool, layer, strength } = valuesOf('brush')
  const dose = Number(strength) * seconds
  if (tool === 'raise' || tool === 'lower') return { tool, center, radius, amount: radius * dose }
  const blending = { center, radius, hardness: 0.4, strength: 1 - Math.exp(-20 * dose) }
  return tool === 'paint'
    ? { tool, ...blending, layer: layer || null }
    : { tool: tool as 'flatten' | 'smooth', ...blending }
}

/** Turns drags with the main button into strokes, one undo step a drag, and draws a ring where they would land. */
export class Brush {
  #pointer: PointerEvent | null = null
  #ring = [0, 0, 0]
  #isDown = false
  /** Where this drag first and last touched the ground. */
  #drag: { first: Point; last: Point } | null = null

  readonly surface: SurfaceHook = {
    glsl: `uniform vec3 ring;
      void surface(inout Surface s) {
        if (ring.z == 0.) return;
        float width = min(.003 * length(s.fromEye), .15 * ring.z);
        float line = 1. - smoothstep(.5 * width, 1.5 * width, abs(distance(s.position.xz, ring.xy) - ring.z));
        s.albedo *= 1. - line;
        s.emission = line * vec3(1.6, .45, .03);
      }`,
    uniforms: { ring: () => this.#ring },
  }

  constructor(
    readonly world: World,
    readonly viewer: number,
    readonly on: { press(): void; edited(): void },
  ) {
    const press = (event: PointerEvent): void => {
      if (event.button !== 0 || valuesOf('brush').tool === 'look') return
      // Other presses go on to the camera.
      event.stopImmediatePropagation()
      canvas.setPointerCapture(event.pointerId)
      this.#pointer = event
      this.#isDown = true
      on.press()
    }
    canvas.addEventListener('pointerdown', press, { capture: true })
    canvas.addEventListener('pointermove', (event) => (this.#pointer = event))
    canvas.addEventListener('pointerleave', () => (this.#pointer = null))
    canvas.addEventListener('contextmenu', (event) => event.preventDefault())
    for (const type of ['pointerup', 'pointercancel']) canvas.addEventListener(type, () => this.release())
  }

  release(): void {
    if (this.#drag) this.on.edited()
    this.#isDown = false
    this.#drag = null
  }

  update(terrain: number, seconds: number): void {
    const { tool, cells } = valuesOf('brush')
    const radius = Number(cells) * Terrain.read(this.world, terrain).cellSize
    const point = tool === 'look' ? undefined : this.#pick(terrain)
    showRadius(radius)
    this.#ring = point ? [point[0], point[2], radius] : [0, 0, 0]
    if (!point || !this.#isDown) return

    const { first, last } = this.#drag ?? { first: point, last: point }
    const count = Math.min(1 + Math.floor((4 * vec3.distance(last, point)) / radius), MAX_STROKES)
    for (let i = 1; i <= count; i++) {
      const [x, , z] = vec3.lerp([0, 0, 0], last, point, i / count)
      // Flattening keeps to the height at which the drag began.
      const stroke = strokeOf([x, first[1], z], radius, seconds / Math.sqrt(count))
      applyBrush(this.world, terrain, stroke, { merge: this.#drag !== null })
      this.#drag = { first, last: point }
    }
  }

  #pick(terrain: number): Point | undefined {
    if (!this.#pointer) return
    const { clientX: x, clientY: y } = this.#pointer
    const { clientWidth: width, clientHeight: height } = canvas
    return pick(this.world, terrain, this.viewer, { x, y, width, height })?.point
  }
}
