import type { EntityId, World } from 'bitecs'
import { mat4 } from 'gl-matrix'
import { refuse } from '../config/errors.ts'
import { namedKeys, validatePatch } from '../config/validate.ts'
import { type ViewerInput, type ViewerValues, viewerSchema } from '../config/viewer.ts'
import { defineComponent } from './define.ts'

export interface ViewerEntry {
  values: ViewerValues
  /** Until a position is written, a host's view matrix gives it. */
  hasPosition: boolean
}

function inverseOf(values: ViewerValues, key: 'view' | 'projection'): ArrayLike<number> | null {
  const matrix = values[key]
  if (!matrix) return null
  return mat4.invert(new Float64Array(16), matrix) ?? refuse(key, matrix, 'use a matrix that has an inverse')
}

function updateViewer(entry: ViewerEntry | undefined, patch: unknown): ViewerEntry {
  const values = validatePatch(viewerSchema, entry?.values, patch, 'the viewer')
  const hasPosition = entry?.hasPosition || 'position' in namedKeys(patch, 'the viewer')
  const camera = inverseOf(values, 'view')
  inverseOf(values, 'projection')
  if (hasPosition || !camera) return { values, hasPosition }
  const position = [camera[12], camera[13], camera[14]]
  return { values: validatePatch(viewerSchema, values, { position }, 'the viewer'), hasPosition }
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
