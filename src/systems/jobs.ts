import type { Job } from '../components/job.ts'
import type { Plot } from '../components/plots.ts'
import type { ChunkNode, VolumeNode } from '../components/quadtree.ts'
import type { TerrainRecord } from '../components/terrain-record.ts'
import { clamp } from '../land/math.ts'
import { gridUnder } from '../land/scatter/place.ts'
import { areaOf } from '../land/scatter/plot.ts'
import { gridOfVolume } from '../land/volume/volume.ts'
import type { Order } from './orders.ts'

/** Jobs of one kind, most urgent first. */
export interface Queue {
  jobs: readonly Job[]
  /** What they are to be built from. It is another object whenever that changes. */
  source: object
  /** Jobs to a request: a message costs the main thread about as much for several as for one, and a long queue should outlast a slow frame. */
  batch: number
  orderFor(jobs: readonly Job[], terrain: TerrainRecord): Order
}

const orderTiles = (jobs: readonly Job[]): Order => ({
  kind: 'tiles',
  squares: (jobs as ChunkNode[]).map(({ level, x, z }) => ({ level, x, z })),
})

function orderPlot([job]: readonly Job[], { edits, config }: TerrainRecord): Order {
  const plot = job as Plot
  const overlay = edits?.layer.overlay(gridUnder(areaOf(plot), config.cellSize)) ?? null
  plot.isEdited = false
  return { kind: 'plots', square: { size: plot.size, x: plot.x, z: plot.z }, overlay }
}

const orderVolumes = (jobs: readonly Job[], { edits, config }: TerrainRecord): Order => ({
  kind: 'volumes',
  sites: (jobs as VolumeNode[]).map(({ x, z }) => {
    const grid = gridOfVolume(x, z, config.cellSize)
    return { grid, overlay: edits?.layer.overlay(grid) ?? null }
  }),
})

/** Ground goes first, and scatter last. */
export const queuesOf = ({ pending, pendingVolumes, pendingPlots, land, sowing }: TerrainRecord): Queue[] => [
  { jobs: pending, source: land, batch: clamp(pending.length >> 5, 4, 24), orderFor: orderTiles },
  { jobs: pendingVolumes, source: land, batch: 6, orderFor: orderVolumes },
  { jobs: pendingPlots, source: sowing, batch: 1, orderFor: orderPlot },
]

/** Marks a job as being built from `source`. False if it already is. */
export function claim(job: Job, source: object): boolean {
  if (job.requested === source) return false
  job.requested = source
  job.arrived = null
  return true
}
