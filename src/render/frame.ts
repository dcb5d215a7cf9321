import { mat4 } from 'gl-matrix'
import type { EnvironmentValues } from '../config/environment.ts'
import type { Vec3 } from '../config/fields.ts'
import { sameData } from '../config/validate.ts'
import type { ViewerValues } from '../config/viewer.ts'
import { isOrthographic, projectionOf, viewRotation } from '../queries/camera.ts'
import { linearColor } from './color.ts'
import { type Daylight, daylightOf } from './daylight.ts'
import type { Box, Destination } from './host.ts'
import type { Settings } from './options.ts'
import type { Defines } from './shader-source.ts'
import { Watch } from './watch.ts'

/** The props of every pass that draws to the destination. */
export interface FrameProps extends Daylight {
  /** From eye-relative world space. */
  viewProjection: Float32Array
  inverseViewProjection: Float32Array
  /** The direction of every ray of an orthographic camera, or zero. */
  parallelRay: Float32Array
  eyeAltitude: number
  /** Its linear colour, and its range. */
  lamp: number[]
  viewport: Box
  scissor: Box
}

export const HIDDEN = 0
export const PARTLY = 1
const WHOLLY = 2
type Sight = typeof HIDDEN | typeof PARTLY | typeof WHOLLY

/** Room in the depth range for mountains, above and below. */
const RELIEF = 2e4
const rotation = new Float64Array(16)
const projection = new Float64Array(16)
const combined = new Float64Array(16)

/** The camera and the light of one frame. Its matrices are relative to the eye. */
export class Frame {
  eye: Vec3 = [0, 0, 0]
  environment!: EnvironmentValues
  settings!: Settings
  isLinear = false
  /** Counts the frames that differed from the one before. */
  revision = 0
  /** Counts the changes to what shaders are compiled from. */
  shaderRevision = 0
  lamp: ViewerValues['lamp'] = null
  readonly props = {
    viewProjection: new Float32Array(16),
    inverseViewProjection: new Float32Array(16),
    parallelRay: new Float32Array(3),
    lamp: [0, 0, 0, 1],
  } as FrameProps
  readonly #planes = new Float64Array(24)
  readonly #view = new Watch()
  readonly #shaders = new Watch()

  update(
    viewer: ViewerValues,
    environment: EnvironmentValues,
    settings: Settings,
    to: Destination,
    viewDistance: number,
  ): void {
    const { props } = this
    const isLinear = settings.colorSpace ? settings.colorSpace === 'linear' : Boolean(to.target.gl && to.framebuffer)
    props.viewport = to.viewport
    props.scissor = to.scissor
    if (
      this.#shaders
        .see(settings)
        .see(environment)
        .see(isLinear)
        .see(viewer.lamp === null)
        .changed()
    )
      this.shaderRevision++
    const { width, height } = to.viewport
    if (!this.#view.see(this.shaderRevision).see(viewer).see(width).see(height).see(viewDistance).changed()) return
    this.revision++
    const reach = 3 * viewDistance + Math.abs(viewer.position[1]) + RELIEF
    this.eye = viewer.position
    if (environment !== this.environment) Object.assign(props, daylightOf(environment))
    if (viewer.lamp && !sameData(viewer.lamp, this.lamp))
      props.lamp = [...linearColor(viewer.lamp.color), viewer.lamp.range]
    this.lamp = viewer.lamp
    this.environment = environment
    this.settings = settings
    this.isLinear = isLinear

    viewRotation(rotation, viewer)
    projectionOf(projection, viewer, width / height, reach)
    mat4.multiply(combined, projection, rotation)
    props.viewProjection.set(combined)
    // Gribb and Hartmann: each plane is the last row of the matrix, plus or minus another.
    for (let i = 0; i < 24; i++) {
      const column = 4 * (i & 3)
      this.#planes[i] = combined[column + 3] + (i & 4 ? -1 : 1) * combined[column + (i >> 3)]
    }
    for (let at = 0; at < 24; at += 4) {
      for (let axis = 0; axis < 3; axis++) this.#planes[at + 3] -= this.#planes[at + axis] * this.eye[axis]
    }
    mat4.invert(props.inverseViewProjection, combined)
    for (let axis = 0; axis < 3; axis++)
      props.parallelRay[axis] = isOrthographic(projection) ? -rotation[4 * axis + 2] : 0

    props.eyeAltitude = this.eye[1]
  }

  /** How much of a world-space box with a square footprint is in view. */
  sees(x: number, z: number, size: number, minY: number, maxY: number): Sight {
    const planes = this.#planes
    const half = size / 2
    const middleY = (minY + maxY) / 2
    let sight: Sight = WHOLLY
    for (let at = 0; at < 24; at += 4) {
      const middle = planes[at] * (x + half) + planes[at + 1] * middleY + planes[at + 2] * (z + half) + planes[at + 3]
      const reach =
        (Math.abs(planes[at]) + Math.abs(planes[at + 2])) * half + Math.abs(planes[at + 1]) * (maxY - middleY)
      if (middle < -reach) return HIDDEN
      if (middle < reach) sight = PARTLY
    }
    return sight
  }

  /** What every pass to the destination varies by. */
  get defines(): Defines {
    const { fog, toneMapping } = this.environment
    return {
      FOG: fog !== false,
      LINEAR_OUTPUT: this.isLinear,
      TONE_MAPPING: toneMapping !== 'none' && !this.isLinear,
      LAMP: this.lamp !== null,
    }
  }
}
