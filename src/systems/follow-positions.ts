import { type EntityId, hasComponent, type World } from 'bitecs'
import { boundPosition, readPosition } from '../components/position-binding.ts'
import type { Vec3 } from '../config/fields.ts'

interface Followers {
  entries: ReadonlyMap<EntityId, unknown>
  read(eid: EntityId): { position: Vec3 }
  write(eid: EntityId, patch: unknown): void
}

const position = [0, 0, 0]

/** Moves viewers or anchors to where the game's own position store has them. */
export function followPositions(world: World, followers: Followers): void {
  const Position = boundPosition(world)
  if (!Position) return
  for (const eid of followers.entries.keys()) {
    if (!hasComponent(world, eid, Position) || !readPosition(position, Position, eid)) continue
    if (followers.read(eid).position.some((value, axis) => value !== position[axis])) followers.write(eid, { position })
  }
}
