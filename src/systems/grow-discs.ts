import type { ChunkNode, Detail, TerrainRecord } from '../components/terrain-record.ts'
import { chunkSize, distanceTo, NESTING, RANGE } from '../land/detail.ts'
import { clamp } from '../land/math.ts'

/** How far a disc's rim moves in one pass, as a share of its full radius. A vertex morphs over four passes. */
const STEP = 0.075

const loadedTo = new Float64Array(32)

/** True once the discs have the size that the viewer calls for. */
function grow(detail: Detail, terrain: TerrainRecord): boolean {
  const { wanted, radii } = detail
  loadedTo.fill(Infinity)
  for (const { tile, parent, level } of terrain.pending) {
    if (!tile && parent)
      loadedTo[level] = Math.min(loadedTo[level], distanceTo(parent, parent.size, detail.x, detail.z))
  }
  let isGrown = true
  for (let level = terrain.rootLevel - 1, outer = Infinity; level >= 0; outer = radii[level--]) {
    const size = chunkSize(terrain.config.cellSize, level)
    const step = STEP * RANGE * size
    const eased = clamp(wanted[level], radii[level] - step, radii[level] + step)
    radii[level] = Math.max(0, Math.min(eased, loadedTo[level], outer - NESTING * size))
    isGrown &&= radii[level] === wanted[level]
  }
  return isGrown
}

function markSplits(node: ChunkNode, details: readonly Detail[], isInUse: boolean): void {
  if (!node.children) return
  node.split = false
  for (let i = 0; isInUse && i < details.length; i++) {
    node.split ||= distanceTo(node, node.size, details[i].x, details[i].z) < details[i].radii[node.level - 1]
  }
  for (const child of node.children) markSplits(child, details, node.split)
}

/**
 * Moves each disc toward its wanted size, over loaded chunks only and well inside the next coarser disc. That alone
 * keeps neighbours within one level and their edges closed, on every frame and whatever order tiles arrive in.
 */
export function growDiscs(terrain: TerrainRecord): void {
  const details = [...terrain.details.values()]
  const grown = details.map((detail) => grow(detail, terrain))
  for (const root of terrain.roots.values()) markSplits(root, details, true)
  terrain.settled = terrain.pending.length === 0 && grown.every(Boolean)
}
