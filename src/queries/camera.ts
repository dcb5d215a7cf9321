import { mat4, vec3 } from 'gl-matrix'
import type { ViewerValues } from '../config/viewer.ts'

const NORTH = [0, 0, -1] as const
const UP = [0, 1, 0] as const
const ORIGIN = [0, 0, 0] as const
const toward = new Float64Array(3)
const side = new Float64Array(3)

/** The view matrix of a viewer at the origin. Its translation stays in doubles, apart from any matrix. */
export function viewRotation(out: Float64Array, { view, position, target, up }: ViewerValues): Float64Array {
  if (view) {
    out.set(view)
    return out.fill(0, 12, 15)
  }
  if (!target || vec3.exactEquals(target, position)) vec3.copy(toward, NORTH)
  else vec3.normalize(toward, vec3.subtract(toward, target, position))
  // Looking along `up` leaves the roll undefined: put north at the top, as on a map.
  const isAlongUp = vec3.length(vec3.cross(side, toward, up)) < 1e-9 * vec3.length(up)
  mat4.lookAt(out, ORIGIN, toward, isAlongUp ? (Math.abs(toward[2]) < 0.9 ? NORTH : UP) : up)
  return out
}

/** `reach` is how far the terrain can be, for a viewer with no `far` of its own. */
export function projectionOf(out: Float64Array, viewer: ViewerValues, aspect: number, reach: number): Float64Array {
  if (viewer.projection) out.set(viewer.projection)
  else mat4.perspective(out, (viewer.fov * Math.PI) / 180, aspect, viewer.near, viewer.far ?? viewer.near + reach)
  return out
}

export const isOrthographic = (projection: ArrayLike<number>): boolean => projection[11] === 0
