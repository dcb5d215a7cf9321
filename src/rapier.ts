import type * as Rapier from '@dimforge/rapier3d-compat'
import { addEntity, type EntityId, removeEntity, type World } from 'bitecs'
import { anchorStore } from './components/collider-anchor.ts'
import { terrainStore } from './components/terrain.ts'
import { point, type Vec3 } from './config/fields.ts'
import { validate } from './config/validate.ts'
import type { Collider } from './land/collider.ts'
import { streamColliders } from './systems/stream-colliders.ts'

export interface RapierOptions {
  /** The module, after `init()`. */
  RAPIER: Pick<typeof Rapier, 'ColliderDesc' | 'HeightFieldFlags'>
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
  { ColliderDesc, HeightFieldFlags }: RapierOptions['RAPIER'],
  collider: Collider,
  from: Vec3,
): Rapier.ColliderDesc {
  const { origin, cells, cellSize, heights } = collider
  const row = cells + 1
  const size = cells * cellSize
  const [middle] = heights
  // Rapier stores column by column. Heights are small numbers, around the first.
  const columns = heights.map((_, i) => heights[(i % row) * row + Math.floor(i / row)] - middle)
  return ColliderDesc.heightfield(
    cells,
    cells,
    columns,
    { x: size, y: 1, z: size },
    HeightFieldFlags.FIX_INTERNAL_EDGES,
  ).setTranslation(origin[0] + size / 2 - from[0], middle - from[1], origin[2] + size / 2 - from[2])
}

/** A system that gives a Rapier world the ground around every `ColliderAnchor`, on every terrain. */
export function createRapierSystem(
  world: World,
  { RAPIER, physics, origin = [0, 0, 0], describe }: RapierOptions,
): RapierSystem {
  const anchors = anchorStore(world)
  const followed = new Map<Rapier.RigidBody, EntityId>()
  const pieces = new Map<Collider, Rapier.Collider>()

  function release(body: Rapier.RigidBody, anchor: EntityId): void {
    followed.delete(body)
    if (anchors.entries.has(anchor)) removeEntity(world, anchor)
  }

  function keepOnly(wanted: ReadonlySet<Collider>): void {
    for (const [collider, piece] of pieces) {
      if (wanted.has(collider)) continue
      physics.removeCollider(piece, true)
      pieces.delete(collider)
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
    const wanted = new Set(
      [...terrainStore(world).entries.values()].flatMap(({ colliders }) => [...colliders.values()]),
    )
    keepOnly(wanted)
    for (const collider of wanted) {
      if (pieces.has(collider)) continue
      const description = describeGround(RAPIER, collider, system.origin)
      describe?.(description)
      pieces.set(collider, physics.createCollider(description))
    }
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
      // The ground is placed again from doubles, so that no rounding builds up.
      keepOnly(new Set())
      physics.forEachRigidBody((body) => body.setTranslation(moved(body.translation()), false))
      physics.forEachCollider((collider) => collider.parent() ?? collider.setTranslation(moved(collider.translation())))
      system.origin = valid
      update(world)
    },
    dispose(): void {
      for (const [body, anchor] of followed) release(body, anchor)
      keepOnly(new Set())
    },
  })
  return system
}
