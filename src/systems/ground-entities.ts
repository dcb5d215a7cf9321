import { hasComponent, type World } from 'bitecs'
import { vec3 } from 'gl-matrix'
import { groundedStore } from '../components/grounded.ts'
import { boundPosition, readPosition, writeHeight } from '../components/position-binding.ts'
import { terrainStore } from '../components/terrain.ts'
import { viewerStore } from '../components/viewer.ts'
import { uprightOn } from '../queries/scatter.ts'
import { groundAt, normalOf } from '../queries/surface.ts'

/** Cells that an entity can climb in one pass and still stay under a roof. */
const STEP = 1.5
const up = new Float64Array(3)

/** Puts each `Grounded` entity on the ground, wherever its position is kept. */
export function groundEntities(world: World): void {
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

    const { altitude, slopeX, slopeZ } = groundAt(
      terrain,
      position[0],
      position[2],
      position[1] - settings.offset + STEP * terrain.config.cellSize,
    )
    position[1] = altitude + settings.offset
    normalOf(normal, slopeX, slopeZ)
    uprightOn(rotation, vec3.set(up, -settings.tilt * slopeX, 1, -settings.tilt * slopeZ))

    if (isBound) writeHeight(Position, eid, position[1])
    else if (viewer && viewer.position[1] !== position[1]) viewers.write(eid, { position })
  }
}
