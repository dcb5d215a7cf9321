import { hasComponent, type World } from 'bitecs'
import { vec3 } from 'gl-matrix'
import { groundedComponent, groundedStore } from '../components/grounded.ts'
import { boundPosition, readPosition, writeHeight } from '../components/position-binding.ts'
import { terrainStore } from '../components/terrain.ts'
import type { TerrainRecord } from '../components/terrain-record.ts'
import { viewerStore } from '../components/viewer.ts'
import type { Ground } from '../land/ground.ts'
import { checkCoordinate } from '../queries/checks.ts'
import { uprightOn } from '../queries/scatter.ts'
import { groundAt, normalOf } from '../queries/surface.ts'
import { withPass } from './optional-passes.ts'
import { reportFailure } from './report-failure.ts'

/** Cells that an entity can climb in one pass and still stay under a roof. */
const STEP = 1.5
const up = new Float64Array(3)

/** `undefined` where the terrain's own function fails, which must not stop the rest of the game. */
function groundUnder(terrain: TerrainRecord, [x, y, z]: number[], offset: number): Ground | undefined {
  checkCoordinate('x', x)
  checkCoordinate('z', z)
  try {
    return groundAt(terrain, x, z, y - offset + STEP * terrain.config.cellSize)
  } catch (error) {
    reportFailure(terrain, error)
  }
}

/** Puts each `Grounded` entity on the ground, wherever its position is kept. */
function groundEntities(world: World): void {
  const { entries } = groundedStore(world)
  if (entries.size === 0) return
  const terrains = terrainStore(world).entries
  const viewers = viewerStore(world)
  const Position = boundPosition(world)
  const first = terrains.values().next().value

  for (const [eid, { settings, position, normal, rotation }] of entries) {
    const terrain = settings.terrain === null ? first : terrains.get(settings.terrain)
    if (!terrain) continue
    const isBound =
      Position !== undefined && hasComponent(world, eid, Position) && readPosition(position, Position, eid)
    const viewer = isBound ? undefined : viewers.entries.get(eid)?.values
    if (viewer) vec3.copy(position, viewer.position)

    const ground = groundUnder(terrain, position, settings.offset)
    if (!ground) continue
    const { altitude, slopeX, slopeZ } = ground
    position[1] = altitude + settings.offset
    normalOf(normal, slopeX, slopeZ)
    uprightOn(rotation, vec3.set(up, -settings.tilt * slopeX, 1, -settings.tilt * slopeZ))

    if (isBound) writeHeight(Position, eid, position[1])
    else if (viewer && viewer.position[1] !== position[1]) viewers.write(eid, { position })
  }
}

/** Keeps an entity on the ground: in the store given to `bindPosition`, as a viewer, or at its own `position`. */
export const Grounded = withPass(groundedComponent, { groundEntities })
