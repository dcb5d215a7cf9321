import type { World } from 'bitecs'
import { anchorComponent, anchorStore } from '../components/collider-anchor.ts'
import { terrainStore } from '../components/terrain.ts'
import { groundCacheOf, type TerrainRecord } from '../components/terrain-record.ts'
import type { AnchorValues } from '../config/followers.ts'
import { buildCollider } from '../land/collider.ts'
import { chunkSize, forEachSquareWithin } from '../land/detail.ts'
import { squareKey } from '../land/grid.ts'
import { followPositions } from './follow-positions.ts'
import { withPass } from './optional-passes.ts'
import { reportFailure } from './report-failure.ts'

/** Seconds. It covers a physics step at 10 Hz, with room to spare. */
const LOOK_AHEAD = 0.25
/** A collider stays until every anchor is this much farther away than it took to load it, in its own widths. */
const HYSTERESIS = 0.5
/** In colliders. With very small cells an anchor's radius, and at absurd speeds its way, are cut to these. */
const MAX_RADIUS = 32
const MAX_WAY = 1024

function requireAround(
  terrain: TerrainRecord,
  point: { x: number; z: number },
  radius: number,
  size: number,
  kept: Set<number>,
): void {
  const { colliders } = terrain
  forEachSquareWithin(point, radius + HYSTERESIS * size, size, (x, z, distance) => {
    const key = squareKey(x, z)
    kept.add(key)
    if (distance > radius || colliders.has(key)) return
    try {
      colliders.set(key, buildCollider(groundCacheOf(terrain), x, z))
    } catch (error) {
      reportFailure(terrain, error)
    }
  })
}

function requireAlong(terrain: TerrainRecord, { position, velocity, radius }: AnchorValues, kept: Set<number>): void {
  const size = chunkSize(terrain.config.cellSize, 0)
  const speed = Math.hypot(velocity[0], velocity[2])
  const way = Math.min(LOOK_AHEAD * speed, MAX_WAY * size)
  const steps = Math.ceil((2 * way) / size)
  // Discs along the way, widened by half their distance apart, cover all of it.
  const widened = Math.min(radius, MAX_RADIUS * size) + (steps && way / steps / 2)
  for (let step = 0; step <= steps; step++) {
    const seconds = step && (way * step) / steps / speed
    requireAround(
      terrain,
      { x: position[0] + seconds * velocity[0], z: position[2] + seconds * velocity[2] },
      widened,
      size,
      kept,
    )
  }
}

/** Builds the colliders that anchors need, at once and on this thread: a body must never find its ground missing. */
export function streamColliders(world: World): void {
  followPositions(world, anchorStore(world))
  const anchors = anchorStore(world).entries
  for (const terrain of terrainStore(world).entries.values()) {
    if (anchors.size === 0 && terrain.colliders.size === 0) continue
    const kept = new Set<number>()
    for (const anchor of anchors.values()) requireAlong(terrain, anchor, kept)
    for (const key of terrain.colliders.keys()) if (!kept.has(key)) terrain.colliders.delete(key)
  }
}

/** Collider data streams around every entity that has one, whatever the viewers do. */
export const ColliderAnchor = withPass(anchorComponent, { streamColliders })
