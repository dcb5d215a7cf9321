import { hasComponent, type World } from 'bitecs'
import { boundPosition, readAxis } from '../components/position-binding.ts'
import { viewerStore } from '../components/viewer.ts'

/** Moves viewers to where the game's own position store has them. */
export function followPositions(world: World): void {
  const Position = boundPosition(world)
  if (!Position) return
  const viewers = viewerStore(world)
  for (const [eid, { values }] of viewers.entries) {
    if (!hasComponent(world, eid, Position)) continue
    const position = values.position.map((current, axis) => readAxis(Position, eid, axis) ?? current)
    if (position.some((value, axis) => value !== values.position[axis])) viewers.write(eid, { position })
  }
}
