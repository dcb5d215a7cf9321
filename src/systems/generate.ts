import type { Job } from '../components/job.ts'
import type { ChunkNode } from '../components/quadtree.ts'
import { pendingCount, type TerrainRecord } from '../components/terrain-record.ts'
import { distanceTo } from '../land/detail.ts'
import { claim, type Queue, queuesOf } from './jobs.ts'
import { fulfil } from './orders.ts'
import { reportFailure } from './report-failure.ts'
import { defaultWorkerCount, WorkerPool } from './worker-pool.ts'

/** A hole is worse than a slow frame: after a teleport the coarsest ground is built at once, for up to this long. */
const HOLE_BUDGET_MS = 250
/** A user's function may cost anything, so it gets less. */
const USER_CODE_HOLE_BUDGET_MS = 20

const pools = new WeakMap<TerrainRecord, WorkerPool>()

function poolOf(terrain: TerrainRecord): WorkerPool {
  const pool = pools.get(terrain) ?? new WorkerPool(terrain, terrain.options.workers ?? defaultWorkerCount())
  pools.set(terrain, pool)
  return pool
}

function buildHere(terrain: TerrainRecord, queue: Queue, job: Job): void {
  try {
    job.arrived = fulfil(terrain.land, terrain.sowing.plantings, queue.orderFor([job], terrain))[0]
  } catch (error) {
    reportFailure(terrain, error)
  }
}

function isHole(node: ChunkNode): boolean {
  if (node.parent || node.tile) return false
  const { details, config } = node.terrain
  return [...details.values()].some((detail) => distanceTo(node.x, node.z, node.size, detail) < config.viewDistance)
}

/** Hands pending tiles, volumes and plots to the workers, or builds some here. */
export function generate(terrain: TerrainRecord): void {
  const { pending, land, options } = terrain
  if (pendingCount(terrain) === 0) return
  const queues = queuesOf(terrain)
  const start = performance.now()
  const isUserCode = land.callsUserCode
  const pool = isUserCode ? undefined : poolOf(terrain)
  const holeBudget = isUserCode ? USER_CODE_HOLE_BUDGET_MS : HOLE_BUDGET_MS

  // Claimed first, so that the workers start on the next level meanwhile.
  const holes = pending.filter((node) => isHole(node) && claim(node, land))
  pool?.update(queues)
  for (const [i, node] of holes.entries()) {
    if (i === 0 || performance.now() - start < holeBudget) buildHere(terrain, queues[0], node)
    else node.requested = null
  }
  if (pool?.isWorking) return

  // At least one job a pass, however small the budget.
  let isFirst = holes.length === 0
  for (const queue of queues) {
    for (const job of queue.jobs) {
      if (!isFirst && performance.now() - start >= options.timeBudget) return
      if (!claim(job, queue.source)) continue
      buildHere(terrain, queue, job)
      isFirst = false
    }
  }
}
