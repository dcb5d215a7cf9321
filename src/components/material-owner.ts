import { namedKeys } from '../config/validate.ts'
import type { Square } from '../land/tile.ts'
import type { MaterialKeys } from './material-source.ts'
import { inheritedOverride, NO_OVERRIDE } from './overrides.ts'
import type { TerrainRecord } from './terrain-record.ts'

/** On a terrain or a chunk, the material components are views of the terrain's record. Elsewhere they hold values. */
export type MaterialEntry<Value> = MaterialOwner | { own: Value }

interface MaterialOwner {
  terrain: TerrainRecord
  /** `null` for the terrain itself. */
  square: Square | null
}

/** On a chunk, `null` clears a key. */
export type Clearable<T> = { readonly [K in keyof T]?: T[K] | null }

export const overrideOf = ({ terrain, square }: MaterialOwner): MaterialKeys =>
  square ? inheritedOverride(terrain, square) : NO_OVERRIDE

/** `current` under `patch`, less the keys that it sets to `null`. */
export function withoutCleared(current: object, patch: unknown, subject: string): Record<string, unknown> {
  const merged = Object.entries({ ...current, ...namedKeys(patch, subject) })
  return Object.fromEntries(merged.filter(([, value]) => value !== null))
}
