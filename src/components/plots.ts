import type { Land } from '../land/land.ts'
import type { Planting } from '../land/scatter/plan.ts'
import type { PlotSquare, Stand } from '../land/scatter/plot.ts'
import type { Job } from './job.ts'

/** What scatter is placed from. It is another object whenever any of that changes. */
export interface Sowing {
  land: Land
  plantings: readonly Planting[]
  /** For each size of plot, the farthest distance of its rules. */
  reaches: ReadonlyMap<number, number>
}

/** A square of scatter. */
export interface Plot extends PlotSquare, Job<Sowing, Stand[]> {
  /** What `stands` came from. */
  sowing: Sowing | null
  stands: Stand[]
  /** An edit has reached it since it was last ordered. */
  isEdited: boolean
  /** From 0 to 1, after it first arrives. */
  growth: number
}

export function sowingOf(land: Land, plantings: readonly Planting[]): Sowing {
  const reaches = new Map<number, number>()
  for (const { plotSize, distance } of plantings) reaches.set(plotSize, Math.max(distance, reaches.get(plotSize) ?? 0))
  return { land, plantings, reaches }
}
