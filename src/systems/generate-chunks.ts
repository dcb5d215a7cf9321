import type { ChunkNode, TerrainRecord } from '../components/terrain-record.ts'
import { distanceTo } from '../land/detail.ts'
import { callsUserCode } from '../land/recipe.ts'
import { buildTile } from '../land/tile.ts'
import { reportFailure } from './report-failure.ts'
import { claim, defaultWorkerCount, WorkerPool } from './worker-pool.ts'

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

function buildHere(terrain: TerrainRecord, node: ChunkNode): void {
  try {
    node.arrived = buildTile(terrain.land, node)
  } catch (error) {
    reportFailure(terrain, error)
  }
}

function isHole(node: ChunkNode): boolean {
  if (node.parent || node.tile) return false
  const { details, config } = node.terrain
  return [...details.values()].some((detail) => distanceTo(node.x, node.z, node.size, detail) < config.viewDistance)
}

export function generateChunks(terrain: TerrainRecord): void {
  const { pending, land, options } = terrain
  if (pending.length === 0) return
  const start = performance.now()
  const isUserCode = callsUserCode(land.recipe)
  const pool = isUserCode ? undefined : poolOf(terrain)
  const holeBudget = isUserCode ? USER_CODE_HOLE_BUDGET_MS : HOLE_BUDGET_MS

  // Claimed first, so that the workers start on the next level meanwhile.
  const holes = pending.filter((node) => isHole(node) && claim(node, land))
  pool?.update()
  for (const [i, node] of holes.entries()) {
    if (i === 0 || performance.now() - start < holeBudget) buildHere(terrain, node)
    else node.requested = null
  }
  if (pool?.isWorking) return

  // At least one tile a pass, however small the budget.
  let isFirst = holes.length === 0
  for (const node of pending) {
    if (!isFirst && performance.now() - start >= options.timeBudget) return
    if (!claim(node, land)) continue
    buildHere(terrain, node)
    isFirst = false
  }
}
