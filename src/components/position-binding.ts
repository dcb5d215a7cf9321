import type { EntityId, World } from 'bitecs'
import { refuse } from '../config/errors.ts'
import { registerTerrain } from './define.ts'

type Column = { [eid: number]: number }
type Point = { x: number; y: number; z: number } | { [axis: number]: number }

/** A game's own position component: three columns (SoA), or a point or triple for each entity (AoS). */
export type PositionStore = { x: Column; y: Column; z: Column } | { [eid: number]: Point | undefined }

const bindings = new WeakMap<World, PositionStore>()
const AXES = ['x', 'y', 'z'] as const

/** Viewers that have the component `Position` follow it from now on. `null` ends that. */
export function bindPosition(world: World, Position: PositionStore | null): void {
  registerTerrain(world)
  if (Position === null) {
    bindings.delete(world)
    return
  }
  const isStore = typeof Position === 'object' && (Array.isArray(Position) || AXES.every((axis) => axis in Position))
  if (!isStore)
    refuse('the position store', Position, 'use { x: [], y: [], z: [] }, or an array with a point for each entity')
  bindings.set(world, Position)
}

export const boundPosition = (world: World): PositionStore | undefined => bindings.get(world)

/** The object and key that hold one coordinate, or `undefined` where an AoS store has no point yet. */
function cellOf(store: PositionStore, eid: EntityId, axis: number): [holder: object, key: PropertyKey] | undefined {
  if ('x' in store) return [store[AXES[axis]], eid]
  const point = store[eid]
  return point && [point, 'x' in point ? AXES[axis] : axis]
}

export function readAxis(store: PositionStore, eid: EntityId, axis: number): number | undefined {
  const cell = cellOf(store, eid, axis)
  return cell && Reflect.get(...cell)
}
