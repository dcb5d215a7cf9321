import type * as Rapier from '@dimforge/rapier3d-compat'
import { addEntity, type EntityId, removeEntity, type World } from 'bitecs'
import { anchorStore } from './components/collider-anchor.ts'
import { terrainStore } from './components/terrain.ts'
import { groundCacheOf, type TerrainRecord } from './components/terrain-record.ts'
import { point, type Vec3 } from './config/fields.ts'
import { validate } from './config/validate.ts'
import { onTriangles } from './land/cell.ts'
import type { Collider } from './land/collider.ts'
import { floorAt } from './queries/floor.ts'
import { streamColliders } from './systems/stream-colliders.ts'

export interface RapierOptions {
  /** The module, after `init()`. */
  RAPIER: Pick<typeof Rapier, 'ColliderDesc' | 'HeightFieldFlags' | 'TriMeshFlags'>
  physics: Rapier.World
  /** The world position of Rapier's origin. Its floats are precise within a few kilometres of that. */
  origin?: ArrayLike<number>
  /** Sets friction, groups and the like on each piece of ground. */
  describe?(description: Rapier.ColliderDesc): void
}

export interface RapierSystem {
  /** Brings Rapier's ground up to date. Call it before each `physics.step()`. */
  <W extends World>(world: W): W
  readonly origin: Vec3
  /** Keeps ground within `radius` metres of a body and ahead of it, until the body is removed. */
  follow(body: Rapier.RigidBody, radius?: number): void
  /** Moves the origin, and every body and free collider the other way, so that nothing moves in the world. */
  moveOrigin(origin: ArrayLike<number>): void
  dispose(): void
}

function describeGround(
  { ColliderDesc, HeightFieldFlags, TriMeshFlags }: RapierOptions['RAPIER'],
  collider: Collider,
  from: Vec3,
): Rapier.ColliderDesc {
  const { origin, cells, cellSize, heights, mesh } = collider
  const row = cells + 1
  const size = cells * cellSize
  const [middle] = heights
  // Heights are small numbers, around the first.
  if (mesh) {
    const positions = mesh.positions.map((metres, i) => (i % 3 === 1 ? metres - middle : metres))
    return ColliderDesc.trimesh(positions, mesh.indices, TriMeshFlags.FIX_INTERNAL_EDGES).setTranslation(
      origin[0] - from[0],
      middle - from[1],
      origin[2] - from[2],
    )
  }
  // Rapier stores column by column.
  const columns = heights.map((_, i) => heights[(i % row) * row + Math.floor(i / row)] - middle)
  return ColliderDesc.heightfield(
    cells,
    cells,
    columns,
    { x: size, y: 1, z: size },
    HeightFieldFlags.FIX_INTERNAL_EDGES,
  ).setTranslation(origin[0] + size / 2 - from[0], middle - from[1], origin[2] + size / 2 - from[2])
}

/** A body whose origin is within this many metres of the ground may be resting on it. */
const RESTING = 2

/** Metres over the floor at which a body is put when rock has closed around it. */
const FREED = 0.5

/** Rapier's ground has no inside, so a body that it rises through or closes around would fall out of the world. */
function liftBodies(
  physics: Rapier.World,
  terrain: TerrainRecord,
  before: Collider,
  after: Collider,
  from: Vec3,
): void {
  const { origin, cells, cellSize } = after
  physics.forEachRigidBody((body) => {
    const { x, y, z } = body.translation()
    const [u, v] = [(x + from[0] - origin[0]) / cellSize, (z + from[2] - origin[2]) / cellSize]
    if (!body.isDynamic() || Math.min(u, v) < 0 || Math.max(u, v) >= cells) return
    const at = Math.floor(v) * (cells + 1) + Math.floor(u)
    const [low, high] = [before, after].map(
      ({ heights }) => onTriangles(heights, at, cells + 1, u % 1, v % 1) - from[1],
    )
    let lifted = y > low - RESTING ? Math.max(y, Math.min(y + high - low, high + RESTING)) : y
    if (before.mesh || after.mesh) {
      const floor = floorAt(groundCacheOf(terrain), x + from[0], z + from[2], lifted + from[1]).height - from[1]
      if (floor > lifted) lifted = floor + FREED
    }
    if (lifted > y) body.setTranslation({ x, y: lifted, z }, true)
  })
}

/** A system that gives a Rapier world the ground around every `ColliderAnchor`, on every terrain. */
export function createRapierSystem(
  world: World,
  { RAPIER, physics, origin = [0, 0, 0], describe }: RapierOptions,
): RapierSystem {
  const anchors = anchorStore(world)
  const followed = new Map<Rapier.RigidBody, EntityId>()
  const pieces = new Map<Collider, { piece: Rapier.Collider; terrain: TerrainRecord; key: number }>()

  function release(body: Rapier.RigidBody, anchor: EntityId): void {
    followed.delete(body)
    if (anchors.entries.has(anchor)) removeEntity(world, anchor)
  }

  function removePiece(collider: Collider, piece: Rapier.Collider): void {
    physics.removeCollider(piece, true)
    pieces.delete(collider)
  }

  function removeAll(): void {
    for (const [collider, { piece }] of pieces) removePiece(collider, piece)
  }

  function updatePieces(): void {
    for (const [collider, { piece, terrain, key }] of pieces) {
      const current = terrain.colliders.get(key)
      if (current === collider) continue
      removePiece(collider, piece)
      if (current?.cellSize === collider.cellSize) liftBodies(physics, terrain, collider, current, system.origin)
    }
    for (const terrain of terrainStore(world).entries.values()) {
      for (const [key, collider] of terrain.colliders) {
        if (pieces.has(collider)) continue
        const description = describeGround(RAPIER, collider, system.origin)
        describe?.(description)
        pieces.set(collider, { piece: physics.createCollider(description), terrain, key })
      }
    }
  }

  function update<W extends World>(given: W): W {
    for (const [body, anchor] of followed) {
      if (!body.isValid() || !anchors.entries.has(anchor)) {
        release(body, anchor)
        continue
      }
      const [{ x, y, z }, speed] = [body.translation(), body.linvel()]
      const position = [x, y, z].map((metres, axis) => metres + system.origin[axis])
      anchors.write(anchor, { position, velocity: [speed.x, speed.y, speed.z] })
    }
    streamColliders(world)
    updatePieces()
    return given
  }

  const system = Object.assign(update, {
    origin: validate(point, origin, 'origin'),
    follow(body: Rapier.RigidBody, radius = 8): void {
      const anchor = followed.get(body) ?? addEntity(world)
      followed.set(body, anchor)
      anchors.write(anchor, { radius })
    },
    moveOrigin(next: ArrayLike<number>): void {
      const valid = validate(point, next, 'origin')
      const [dx, dy, dz] = system.origin.map((metres, axis) => metres - valid[axis])
      const moved = ({ x, y, z }: Rapier.Vector): Rapier.Vector => ({ x: x + dx, y: y + dy, z: z + dz })
      update(world)
      // The ground is placed again from doubles, so that no rounding builds up.
      removeAll()
      physics.forEachRigidBody((body) => body.setTranslation(moved(body.translation()), false))
      physics.forEachCollider((collider) => collider.parent() ?? collider.setTranslation(moved(collider.translation())))
      system.origin = valid
      update(world)
    },
    dispose(): void {
      for (const [body, anchor] of followed) release(body, anchor)
      removeAll()
    },
  })
  return system
}
