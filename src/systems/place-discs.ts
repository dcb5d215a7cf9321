import type { EntityId } from 'bitecs'
import { createDetail, type Detail } from '../components/discs.ts'
import { groundCacheOf, type TerrainRecord, unsettle } from '../components/terrain-record.ts'
import type { ViewerEntry } from '../components/viewer.ts'
import type { ViewerValues } from '../config/viewer.ts'
import { chunkSize, RANGE } from '../land/detail.ts'
import { clamp } from '../land/math.ts'
import { isOrthographic, viewRotation } from '../queries/camera.ts'
import { reportFailure } from './report-failure.ts'

const rotation = new Float64Array(16)

function heightOrZero(terrain: TerrainRecord, x: number, z: number): number {
  try {
    return groundCacheOf(terrain).heightAt(x, z)
  } catch (error) {
    reportFailure(terrain, error)
    return 0
  }
}

function place(detail: Detail, terrain: TerrainRecord, viewer: ViewerValues): void {
  const [x, y, z] = viewer.position
  viewRotation(rotation, viewer)
  const [forwardX, forwardY, forwardZ] = [-rotation[2], -rotation[6], -rotation[10]]
  const flatLength = Math.max(1e-9, Math.hypot(forwardX, forwardZ))
  detail.ground = heightOrZero(terrain, x, z)
  detail.isOrthographic = viewer.projection !== null && isOrthographic(viewer.projection)
  let altitude = y - detail.ground
  detail.isAboveGround = altitude > 0
  let ahead = 0

  if (viewer.projection && detail.isOrthographic) {
    // Distance means nothing here. Detail goes where the view's axis meets the ground, as fine as its scale calls for.
    for (let pass = 0; pass < 3 && forwardY < -0.01; pass++) {
      detail.ground = heightOrZero(terrain, x + ahead * forwardX, z + ahead * forwardZ)
      ahead = clamp((y - detail.ground) / -forwardY, 0, terrain.config.viewDistance)
    }
    altitude = 1 / Math.abs(viewer.projection[5])
  }

  const centerX = x + ahead * forwardX
  const centerZ = z + ahead * forwardZ
  const moved = Math.hypot(centerX - detail.x, centerZ - detail.z)
  detail.viewer = viewer
  detail.x = centerX
  detail.z = centerZ
  detail.headingX = forwardX / flatLength
  detail.headingZ = forwardZ / flatLength

  let grown = Math.abs(altitude - detail.altitude)
  detail.altitude = altitude
  for (let level = 0; level < terrain.rootLevel; level++) {
    const range = RANGE * chunkSize(terrain.config.cellSize, level)
    detail.wanted[level] = Math.sqrt(Math.max(0, range * range - altitude * altitude))
    const radius = Math.max(detail.wanted[level], detail.radii[level])
    const reach = radius > 0 ? radius : Math.max(range - Math.abs(altitude), -range)
    grown = Math.max(grown, Math.abs(reach - detail.reach[level]))
    detail.reach[level] = reach
  }
  terrain.travel += moved + grown
}

/** Centres each viewer's discs on it, sized for its height above the ground. */
export function placeDiscs(terrain: TerrainRecord, viewers: ReadonlyMap<EntityId, ViewerEntry>): void {
  const { details, rootLevel } = terrain
  for (const eid of details.keys()) {
    if (viewers.has(eid)) continue
    details.delete(eid)
    unsettle(terrain)
  }
  for (const eid of viewers.keys()) {
    const { values } = viewers.get(eid) as ViewerEntry
    let detail = details.get(eid)
    if (detail?.viewer === values && terrain.settled) continue
    if (!detail) {
      detail = createDetail(rootLevel)
      details.set(eid, detail)
      unsettle(terrain)
    }
    place(detail, terrain, values)
    terrain.settled = false
  }
}
