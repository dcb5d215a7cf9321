// A game server with no GL and no viewer. Players run about in two zones, 10,000 km apart.
import RAPIER from '@dimforge/rapier3d-compat'
import { addEntity, createWorld } from 'bitecs'
import {
  addTerrain,
  bindPosition,
  collidersOf,
  Grounded,
  heightAt,
  raycast,
  surfaceAt,
  TerrainSystem,
} from 'triplanar-terrain'
import { mixed } from 'triplanar-terrain/presets'
import { createRapierSystem } from 'triplanar-terrain/rapier'

const SECONDS = 10
const TICKS_A_SECOND = 60
await RAPIER.init()

/** A stretch of the world, with its own physics. The terrain is the same in every zone, as its config is. */
function createZone(x, z) {
  const world = createWorld()
  const terrain = addTerrain(world, { ...mixed, seed: 3 })
  const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 })
  const ground = createRapierSystem(world, { RAPIER, physics, origin: [x, heightAt(world, terrain, x, z), z] })
  const Position = { x: [], y: [], z: [] }
  bindPosition(world, Position)

  const players = [0, 1, 2].map((i) => {
    const eid = addEntity(world, Position)
    Position.x[eid] = x + 40 * i
    Position.y[eid] = 0
    Position.z[eid] = z
    Grounded.write(world, eid, { offset: 1.7 })
    return eid
  })
  const ball = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, 5, 0).setLinvel(9, 0, 0))
  physics.createCollider(RAPIER.ColliderDesc.ball(0.5), ball)
  ground.follow(ball)

  function tick() {
    for (const [i, eid] of players.entries()) {
      Position.x[eid] += (6 * Math.cos(2 * i)) / TICKS_A_SECOND
      Position.z[eid] += (6 * Math.sin(2 * i)) / TICKS_A_SECOND
    }
    ground(TerrainSystem(world))
    physics.step()
  }

  function report() {
    const eyes = players.map((eid) => [Position.x[eid], Position.y[eid], Position.z[eid]])
    for (const [i, eye] of eyes.entries()) {
      const toNext = eyes[(i + 1) % eyes.length].map((metres, axis) => metres - eye[axis])
      const isHidden = raycast(world, terrain, eye, toNext, Math.hypot(...toNext)) !== null
      const { biome } = surfaceAt(world, terrain, eye[0], eye[2])
      console.log(`player at ${eye.map(Math.round).join(', ')} (${biome}) ${isHidden ? 'cannot see' : 'sees'} the next`)
    }
    const { x: dx, y: dy, z: dz } = ball.translation()
    const above = ground.origin[1] + dy - heightAt(world, terrain, x + dx, z + dz)
    console.log(`ball ${above.toFixed(2)} m above the ground, on ${collidersOf(world, terrain).length} colliders`)
  }
  return { tick, report }
}

const zones = [createZone(0, 0), createZone(9_000_000, -4_000_000)]
for (let tick = 0; tick < SECONDS * TICKS_A_SECOND; tick++) for (const zone of zones) zone.tick()
for (const zone of zones) zone.report()
