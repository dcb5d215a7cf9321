import type { ChunkNode, Job, TerrainRecord } from '../components/terrain-record.ts'
import type { Order } from './orders.ts'

/** Jobs of one kind, most urgent first. */
export interface Queue {
  jobs: readonly Job[]
  /** What they are to be built from. It is another object whenever that changes. */
  source: object
  /** Jobs to a request: a message costs the main thread about as much for several as for one. */
  batch: number
  kind: Order['kind']
}

/** Ground goes before scatter. */
export const queuesOf = ({ pending, pendingPlots, land, sowing }: TerrainRecord): Queue[] => [
  { jobs: pending, source: land, batch: 4, kind: 'tiles' },
  { jobs: pendingPlots, source: sowing, batch: 1, kind: 'plots' },
]

export const orderFor = ({ kind }: Queue, jobs: readonly Job[]): Order => ({
  kind,
  squares: (jobs as ChunkNode[]).map(({ level, size, x, z }) => ({ level, size, x, z })),
})

/** Marks a job as being built from `source`. False if it already is. */
export function claim(job: Job, source: object): boolean {
  if (job.requested === source) return false
  job.requested = source
  job.arrived = null
  return true
}
