import type { Detail } from '../components/discs.ts'
import { pendingCount, type TerrainRecord } from '../components/terrain-record.ts'
import { chunkSize, distanceTo, NESTING, RANGE } from '../land/detail.ts'
import { clamp } from '../land/math.ts'
import { growVolumes } from './stream-volumes.ts'

/** How far a disc's rim moves in one pass, as a share of its full radius. A vertex morphs over four passes. */
const STEP = 0.075
/** For a new viewer. Each disc waits for the one outside it, so the usual step would take a second in all. */
const FIRST_STEP = 0.15

const loadedTo = new Float64Array(32)

/** True once the discs have the size that the viewer calls for. */
function grow(detail: Detail, terrain: TerrainRecord): boolean {
  const { wanted, radii } = detail
  loadedTo.fill(Infinity)
  for (const { tile, parent, level } of terrain.pending) {
    if (!tile && parent)
      loadedTo[level] = Math.min(loadedTo[level], distanceTo(parent.x, parent.z, parent.size, detail))
  }
  let isGrown = true
  for (let level = terrain.rootLevel - 1, outer = Infinity; level >= 0; outer = radii[level--]) {
    const size = chunkSize(terrain.config.cellSize, level)
    const step = (detail.isNew ? FIRST_STEP : STEP) * RANGE * size
    const eased = clamp(wanted[level], radii[level] - step, radii[level] + step)
    radii[level] = Math.max(0, Math.min(eased, loadedTo[level], outer - NESTING * size))
    // Chunks kept for a larger disc go in the next pass.
    isGrown &&= radii[level] === wanted[level] && detail.reach[level] <= wanted[level]
  }
  return isGrown
}

/**
 * Moves each disc toward its wanted size, over loaded chunks only and well inside the next coarser disc. That alone
 * keeps neighbours within one level and their edges closed, on every frame and whatever order tiles arrive in.
 */
export function growDiscs(terrain: TerrainRecord): void {
  terrain.settled = pendingCount(terrain) === 0
  for (const detail of terrain.details.values()) {
    if (grow(detail, terrain)) detail.isNew = false
    else terrain.settled = false
    if (!growVolumes(terrain, detail)) terrain.settled = false
  }
}
