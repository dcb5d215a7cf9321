import type { EntityId, World } from 'bitecs'
import { terrainStore } from '../components/terrain.ts'
import { pendingCount } from '../components/terrain-record.ts'
import { viewerStore } from '../components/viewer.ts'
import { sameData } from '../config/validate.ts'

export interface TerrainStatus {
  /** All that the viewers need is loaded and in use. */
  ready: boolean
  /** From 0 to 1. */
  progress: number
  /** Loaded chunks. */
  chunks: number
  /** Chunks, volumes and plots of scatter, still to generate. */
  pending: number
  /** Why a chunk could not be generated. The terrain stays coarse there, and is never ready. */
  error: Error | null
}

export function terrainStatus(world: World, terrain: EntityId): TerrainStatus {
  const record = terrainStore(world).get(terrain)
  const { settled, details, pending, pendingPlots, pendingVolumes, plots, chunkCount, failure } = record
  const viewers = viewerStore(world).entries
  // A viewer that has been added or moved since the last pass may need more.
  const isCurrent = [...viewers].every(([eid, { values }]) => {
    const { viewer, isOrthographic } = details.get(eid) ?? {}
    return isOrthographic ? sameData(viewer, values) : sameData(viewer?.position, values.position)
  })
  const ready = settled && isCurrent
  const missing = pending.filter((node) => !node.tile).length
  const done = pending.filter((node) => node.arrived).length + chunkCount + missing - pending.length
  const plotCount = [...plots.values()].reduce((count, { byKey }) => count + byKey.size, 0)
  const share =
    (done + plotCount - pendingPlots.length) / Math.max(1, chunkCount + missing + plotCount + pendingVolumes.length)
  const progress = ready ? 1 : Math.min(0.99, Math.max(0, share))
  return { ready, progress, chunks: chunkCount, pending: pendingCount(record), error: failure }
}
