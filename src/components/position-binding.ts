import type { EntityId, World } from 'bitecs'
import { refuse } from '../config/errors.ts'
import { registerTerrain } from './define.ts'

type Column = { [eid: number]: number }
type Point = { x: number; y: number; z: number } | { [axis: number]: number }

/** A game's own position component: three columns (SoA), or a point or triple for each entity (AoS). */
export type PositionStore = { x: Column; y: Column; z: Column } | { [eid: number]: Point | undefined }

const bindings = new WeakMap<World, PositionStore>()
const AXES = ['x', 'y', 'z'] as const

/** Viewers, anchors and grounded entities that have the component `Position` follow it from now on. `null` ends that. */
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

/** False where the store has no position for the entity yet. */
export function readPosition(out: number[] | Float64Array, store: PositionStore, eid: EntityId, at = 0): boolean {
  let x: number | undefined, y: number | undefined, z: number | undefined
  if ('x' in store) {
    x = store.x[eid]
    y = store.y[eid]
    z = store.z[eid]
  } else {
    const point = store[eid] ?? []
    ;({ x, y, z } = 'x' in point ? point : { x: point[0], y: point[1], z: point[2] })
  }
  if (x === undefined || y === undefined || z === undefined) return false
  if (!Number.isFinite(x + y + z)) refuse(`the position of entity ${eid}`, [x, y, z], 'use finite numbers')
  out[at] = x
  out[at + 1] = y
  out[at + 2] = z
  return true
}

export function writeHeight(store: PositionStore, eid: EntityId, y: number): void {
  const point = 'x' in store ? undefined : store[eid]
  if ('x' in store) store.y[eid] = y
  else if (point && 'x' in point) point.y = y
  else if (point) point[1] = y
}
