import type { EntityId, World } from 'bitecs'
import { mat4, vec3 } from 'gl-matrix'
import { refuse } from '../config/errors.ts'
import type { Vec3 } from '../config/fields.ts'
import { namedKeys, validatePatch } from '../config/validate.ts'
import { type ViewerInput, type ViewerValues, viewerSchema } from '../config/viewer.ts'
import { defineComponent } from './define.ts'

export interface ViewerEntry {
  values: ViewerValues
  /** The last position written. A host's view matrix wins over it, unless the two differ only by rounding. */
  written: Vec3 | undefined
}

/** The error of an eye that is taken from a float32 matrix, as a share of its distance from the origin. */
const ROUNDING = 1e-6

function inverseOf(values: ViewerValues, key: 'view' | 'projection'): ArrayLike<number> | null {
  const matrix = values[key]
  if (!matrix) return null
  return mat4.invert(new Float64Array(16), matrix) ?? refuse(key, matrix, 'use a matrix that has an inverse')
}

function updateViewer(entry: ViewerEntry | undefined, patch: unknown): ViewerEntry {
  const values = validatePatch(viewerSchema, entry?.values, patch, 'the viewer')
  const written = 'position' in namedKeys(patch, 'the viewer') ? values.position : entry?.written
  const camera = inverseOf(values, 'view')
  inverseOf(values, 'projection')
  const eye: Vec3 | null = camera && [camera[12], camera[13], camera[14]]
  const position = eye && !(written && vec3.distance(eye, written) <= ROUNDING * vec3.length(eye)) ? eye : written
  if (!position || position === values.position) return { values, written }
  return { values: validatePatch(viewerSchema, values, { position }, 'the viewer'), written }
}

export const [
  /** A camera or a player. Ground streams around every viewer. */
  Viewer,
  viewerStore,
] = defineComponent<ViewerEntry, ViewerValues, ViewerInput>({
  name: 'Viewer',
  view: (entry) => entry.values,
  update: updateViewer,
})

export function addViewer(world: World, values: ViewerInput = {}): EntityId {
  const entry = updateViewer(undefined, values)
  return viewerStore(world).spawn(() => entry)
}
