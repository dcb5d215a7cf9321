import type { Vec3 } from '../config/fields.ts'
import { type GroundedInput, type GroundedSettings, groundedSchema } from '../config/followers.ts'
import { freeze, validatePatch } from '../config/validate.ts'
import { defineComponent } from './define.ts'

export interface GroundedValues extends GroundedSettings {
  /** Of the ground under it. */
  readonly normal: Vec3
  /** A quaternion that leans +Y toward `normal`, by `tilt`. Multiply the entity's own heading onto it. */
  readonly rotation: readonly [x: number, y: number, z: number, w: number]
}

/** `TerrainSystem` rewrites the arrays in place, so that thousands of entities allocate nothing. */
interface GroundedEntry {
  settings: GroundedSettings
  position: [number, number, number]
  normal: [number, number, number]
  rotation: [number, number, number, number]
}

export const [groundedComponent, groundedStore] = defineComponent<GroundedEntry, GroundedValues, GroundedInput>({
  name: 'Grounded',
  view: ({ settings, position, normal, rotation }) =>
    freeze({ ...settings, position: [...position], normal: [...normal], rotation: [...rotation] }) as GroundedValues,
  update(entry, patch) {
    const settings = validatePatch(
      groundedSchema,
      entry && { ...entry.settings, position: entry.position },
      patch,
      'Grounded',
    )
    return { normal: [0, 1, 0], rotation: [0, 0, 0, 1], ...entry, settings, position: [...settings.position] }
  },
})
