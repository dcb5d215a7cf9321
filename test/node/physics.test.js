import { execFileSync } from 'node:child_process'
import RAPIER from '@dimforge/rapier3d-compat'
import { addEntity, observe, onSet, removeEntity } from 'bitecs'
import { vec3 } from 'gl-matrix'
import {
  applyBrush,
  bindPosition,
  ColliderAnchor,
  collidersOf,
  Grounded,
  heightAt,
  Terrain,
  TerrainSystem,
  undoBrush,
  Viewer,
} from 'triplanar-terrain'
import { createRapierSystem } from 'triplanar-terrain/rapier'
import { describe, expect, test } from 'vitest'
import { chunksOf, createRandom, largestGap, setup } from '../helpers.js'

await RAPIER.init()

function withPhysics(config, origin = [0, 0, 0]) {
  const scene = setup(config, null)
  const { world } = scene
  const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 })
  const ground = createRapierSystem(world, { RAPIER, physics, origin })
  const step = () => {
    ground(world)
    physics.step()
  }
  /** Where Rapier has the ground, in world space. */
  function rapierHeight(x, z, from) {
    const start = { x: x - ground.origin[0], y: from - ground.origin[1], z: z - ground.origin[2] }
    return from - physics.castRay(new RAPIER.Ray(start, { x: 0, y: -1, z: 0 }), 1000, true).timeOfImpact
  }
  function addBall(position, velocity) {
    const body = physics.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(...position)
        .setLinvel(...velocity)
        .setCcdEnabled(true),
    )
    physics.createCollider(RAPIER.ColliderDesc.ball(0.5), body)
    ground.follow(body)
    return body
  }
  return { ...scene, physics, ground, step, rapierHeight, addBall }
}

function anchorAt(world, position, radius) {
  const eid = addEntity(world)
  ColliderAnchor.write(world, eid, { position, radius })
  return eid
}

describe('Rapier', () => {
  test.each([
    [1, 5],
    [40, 0.1],
  ])('a resting body rides on %s strokes that raise the ground by %s m', (strokes, amount) => {
    const { world, terrain, step, addBall } = withPhysics({ shape: 0 })
    const ball = addBall([3, 0.5, 3], [0, 0, 0])
    for (let i = 0; i < 300; i++) {
      if (i >= 100 && i < 100 + strokes)
        applyBrush(world, terrain, { tool: 'raise', center: [3, 0, 3], radius: 10, hardness: 1, amount })
      step()
    }
    expect(ball.translation().y).toBeCloseTo(strokes * amount + 0.5, 1)
  })

  test('has the heights in the right order', () => {
    const { world, step, rapierHeight } = withPhysics({ shape: (x, z) => x + 10 * z })
    anchorAt(world, [0, 0, 0])
    step()
    expect(rapierHeight(2.25, 0.5, 50)).toBeCloseTo(7.25, 3)
    for (let x = -8; x < 8; x += 0.5)
      for (let z = -3; z < 3; z += 0.5) expect(rapierHeight(x, z, 50)).toBeCloseTo(x + 10 * z, 3)
  })

  test.each([
    ['near the origin', 0, 1],
    ['with other cells', 0, 0.6],
    ['10,000 km out', -1e7, 1],
  ])('agrees with heightAt within 1 mm on both triangles, %s', (_, x0, cellSize) => {
    const shape = { type: 'ridged', wavelength: 12, amplitude: 2, base: 900 }
    const { world, terrain, step, rapierHeight } = withPhysics({ shape, cellSize }, [x0, 0, x0])
    anchorAt(world, [x0, 0, x0], 60)
    step()
    const random = createRandom(1)
    for (let i = 0; i < 2000; i++) {
      const [x, z] = [random(), random()].map((t) => x0 + 80 * (t - 0.5))
      expect(Math.abs(rapierHeight(x, z, 910) - heightAt(world, terrain, x, z))).toBeLessThan(1e-3)
    }
    expect(chunksOf(world)).toEqual([])
  })

  test.each([
    [0, [8, 0, 0]],
    [0, [-7, 0, 5]],
    [0.1, [0, 0, 0]],
  ])('rolls a ball over borders without a bump, on a slope of %s', (slope, velocity) => {
    const { step, addBall } = withPhysics({ shape: (x, z) => -slope * (x + 0.3 * z) })
    const clearance = 0.5 * Math.hypot(1, slope, 0.3 * slope)
    const body = addBall([1.3, clearance - slope * 1.42, 0.4], velocity)
    const lifts = []
    for (let i = 0; i < 1200; i++) {
      step()
      const { x, y, z } = body.translation()
      if (i > 60) lifts.push(y + slope * (x + 0.3 * z) - clearance)
    }
    expect(Math.abs(body.translation().x)).toBeGreaterThan(70)
    // A fast ball sinks some millimetres into any Rapier heightfield. A bump would lift it.
    expect(Math.max(...lifts)).toBeLessThan(0.001)
    expect(Math.min(...lifts)).toBeGreaterThan(-0.01)
  })

  test('never lets a fast body outrun its ground', () => {
    const { step, addBall, physics } = withPhysics({ shape: (x) => Math.max(0, x - 500) })
    const body = addBall([0, 0.6, 0.5], [390, 0, 0])
    for (let i = 0; i < 90; i++) {
      step()
      const { x, y } = body.translation()
      expect(y).toBeGreaterThan(Math.max(0, x - 500) - 0.5)
      expect(physics.colliders.len()).toBeLessThan(30)
    }
    expect(body.translation().x).toBeGreaterThan(500)
  })

  test('follows a new shape and a new origin, and leaves nothing behind', () => {
    const { world, terrain, physics, ground, step, addBall, rapierHeight } = withPhysics({ shape: 0 })
    const body = addBall([5, 20, 5], [0, 0, 0])
    step()
    Terrain.write(world, terrain, { shape: 3 })
    ground.moveOrigin([1000, 2, 0])
    step()
    expect(body.translation().x).toBe(-995)
    expect(rapierHeight(8, 8, 10)).toBeCloseTo(3, 4)
    physics.removeRigidBody(body)
    step()
    expect([physics.colliders.len(), collidersOf(world, terrain).length]).toEqual([0, 0])
  })
})

test('colliders stream around anchors that follow the position store, with no viewer', () => {
  const { world, terrain } = setup({}, null)
  const Position = []
  const eid = addEntity(world, Position)
  const originsAt = (x) => {
    Position[eid] = [x, 0, 16]
    return collidersOf(TerrainSystem(world), terrain).map(({ origin }) => origin[0])
  }
  bindPosition(world, Position)
  ColliderAnchor.write(world, eid, { radius: 4 })
  expect([16, 30, 26, -1000].map(originsAt)).toEqual([[0], [0, 32], [0, 32], [-1024]])
  removeEntity(world, eid)
  expect(collidersOf(TerrainSystem(world), terrain)).toEqual([])
})

describe('Grounded', () => {
  const slope = { shape: (x) => x }

  test("keeps an entity's own position, a bound one, and a viewer's on the ground", () => {
    const { world, viewer } = setup(slope, { position: [3, 0, 0] })
    const Position = { x: [], y: [], z: [] }
    const [own, bound] = [addEntity(world), addEntity(world, Position)]
    bindPosition(world, Position)
    Object.assign(Position, { x: { [bound]: 2 }, y: { [bound]: 0 }, z: { [bound]: 0 } })
    Grounded.write(world, own, { position: [1, 0, 0] })
    for (const eid of [own, bound, viewer]) Grounded.write(world, eid, { offset: 10 })
    let writes = 0
    observe(world, onSet(Viewer), () => writes++)
    TerrainSystem(TerrainSystem(world))
    expect([
      Grounded.read(world, own).position[1],
      Position.y[bound],
      Viewer.read(world, viewer).position[1],
      writes,
    ]).toEqual([11, 12, 13, 1])
  })

  test.each([
    [false, [0, 1, 0]],
    [true, [-Math.SQRT1_2, Math.SQRT1_2, 0]],
  ])('with tilt %s leans its up to %j', (tilt, up) => {
    const { world } = setup(slope, null)
    const eid = addEntity(world)
    Grounded.write(world, eid, { tilt })
    const { rotation } = Grounded.read(TerrainSystem(world), eid)
    expect(largestGap(vec3.transformQuat([], [0, 1, 0], rotation), up)).toBeLessThan(1e-6)
  })
})

test('the server demo runs on the built package, keeps its balls on the ground, and exits', () => {
  const output = execFileSync(process.execPath, ['demos/server.js'], { encoding: 'utf8' })
  expect(output.match(/^player at/gm)).toHaveLength(6)
  expect(Array.from(output.matchAll(/ball (\S+) m above/g), ([, metres]) => metres > 0.45 && metres < 9)).toEqual([
    true,
    true,
  ])
})

test.each([
  ['its pit is undone', 4, ({ world, terrain }) => undoBrush(world, terrain), 10],
  [
    'a fill covers it',
    0,
    ({ world, terrain }) => applyBrush(world, terrain, { tool: 'fill', center: [5, 10, 5], to: [6, 10, 5], radius: 3 }),
    13,
  ],
])('a body comes up when %s', (_, pit, change, floor) => {
  const scene = withPhysics({ shape: 10 })
  if (pit) applyBrush(scene.world, scene.terrain, { tool: 'dig', center: [5, 10, 5], radius: pit })
  const ball = scene.addBall([5, 11, 5], [0, 0, 0])
  for (let i = 0; i < 120; i++) scene.step()
  expect(ball.translation().y).toBeCloseTo(10.5 - pit, 0)
  change(scene)
  for (let i = 0; i < 20; i++) scene.step()
  expect(ball.translation().y).toBeCloseTo(floor + 0.5, 0)
})
