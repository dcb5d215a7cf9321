import type { TerrainRecord } from '../components/terrain-record.ts'

/** A shape that fails tends to fail everywhere, so only its first error is reported. */
export function reportFailure(terrain: TerrainRecord, error: unknown): void {
  if (terrain.failure) return
  terrain.failure = error as Error
  terrain.options.onError(terrain.failure)
}
