import { createWorld } from 'bitecs'
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three'
import { MeshBVH } from 'three-mesh-bvh'
import {
  applyBrush,
  chunkAt,
  chunkMesh,
  Grounded,
  heightAt,
  loadTerrain,
  raycast,
  redoBrush,
  SlopeLayer,
  saveTerrain,
  scatterIn,
  surfaceAt,
  Terrain,
  TerrainSystem,
  TriplanarMaterial,
  undoBrush,
  Viewer,
} from 'triplanar-terrain'
import { exportHeightmap } from 'triplanar-terrain/heightmap'
import { describe, expect, test } from 'vitest'
import { chunksOf, createRandom, HILLS, settle, setup } from '../helpers.js'

const DENSE = { spacing: 50, depth: 18, size: 3, openings: 0.8, arches: 1, undercuts: 1 }
const STEEP = { type: 'fbm', wavelength: 160, amplitude: 45, octaves: 4 }
/** Level 0 covers this far from a viewer on the ground. */
const NEAR = 80

function standing(config, x = 0, z = 0) {
  const scene = setup({ viewDistance: 150, ...config })
  Viewer.write(scene.world, scene.viewer, { position: [x, heightAt(scene.world, scene.terrain, x, z), z] })
  settle(scene)
  expect(scene.errors).toEqual([])
  return scene
}

/** The triangles of the active level-0 chunks, in the world, each with the sum of its vertices' normals. */
function trianglesOf({ world }) {
  return chunksOf(world)
    .filter(({ active, level }) => active && level === 0)
    .flatMap(({ eid, isVolume }) => {
      const { origin, positions, normals, indices } = chunkMesh(world, eid)
      return Array.from({ length: indices.length / 3 }, (_, t) => {
        const own = [...indices.subarray(3 * t, 3 * t + 3)]
        const corners = own.map((i) => new Vector3().fromArray(positions, 3 * i).add(new Vector3(...origin)))
        const normal = own.reduce((sum, i) => sum.add(new Vector3().fromArray(normals, 3 * i)), new Vector3())
        return { corners, normal, isVolume }
      })
    })
}

/** The edges near the viewer that no other triangle runs along the other way. */
function openEdges(triangles, x = 0, z = 0) {
  const balance = new Map()
  for (const { corners } of triangles) {
    const names = corners.map((corner) => corner.toArray().join())
    for (const [i, from] of names.entries()) {
      const to = names[(i + 1) % 3]
      if (corners.some((corner) => Math.hypot(corner.x - x, corner.z - z) > NEAR + 8)) continue
      const key = from < to ? `${from} ${to}` : `${to} ${from}`
      balance.set(key, (balance.get(key) ?? 0) + (from < to ? 1 : -1))
    }
  }
  const isInside = (key) => Math.hypot(key.split(',')[0] - x, Number.parseFloat(key.split(',')[2]) - z) < NEAR
  return [...balance].filter(([key, count]) => count !== 0 && isInside(key))
}

function bvhOf(triangles) {
  const positions = Float32Array.from(triangles.flatMap(({ corners }) => corners.flatMap((corner) => corner.toArray())))
  return new MeshBVH(new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3)))
}

function scribble({ world, terrain }, random) {
  for (let i = 0; i < 12; i++) {
    const [x, z] = [120 * random() - 60, 120 * random() - 60]
    const center = [x, heightAt(world, terrain, x, z) + 8 * random() - 4, z]
    const to = center.map((metres) => metres + 30 * random() - 15)
    applyBrush(world, terrain, { tool: i % 3 ? 'dig' : 'fill', center, to, radius: 1 + 4 * random() })
    applyBrush(world, terrain, { tool: 'raise', center, radius: 12, amount: 6 * random() - 3 })
  }
}

describe.each([0, 1, 2, 3])('caves with seed %i', (seed) => {
  test('are closed, face the air, and are what rays and heights meet, with digs and fills too', () => {
    const scene = standing({ seed, shape: seed & 1 ? STEEP : HILLS, caves: DENSE })
    const { world, terrain } = scene
    const random = createRandom(seed)
    if (seed > 1) scribble(scene, random)
    TerrainSystem(world)
    const triangles = trianglesOf(scene)
    const volumes = triangles.filter(({ isVolume }) => isVolume)
    expect(volumes.length).toBeGreaterThan(20000)
    expect(openEdges(triangles)).toEqual([])

    const facing = volumes.map(({ corners: [a, b, c], normal }) => b.clone().sub(a).cross(c.clone().sub(a)).dot(normal))
    // A sheet of rock or air that is thinner than a cell can fold a sliver over.
    expect(facing.filter((dot) => dot < 0).length / facing.length).toBeLessThan(0.01)

    const bvh = bvhOf(triangles)
    let underRoofs = 0
    for (let i = 0; i < 600; i++) {
      const [x, z] = [100 * random() - 50, 100 * random() - 50]
      const height = heightAt(world, terrain, x, z)
      expect(raycast(world, terrain, [x, 500, z], [0, -1, 0], 1000).point[1]).toBeCloseTo(height, 6)
      expect(bvh.raycastFirst(new Ray(new Vector3(x, 500, z), new Vector3(0, -1, 0)), DoubleSide).point.y).toBeCloseTo(
        height,
        3,
      )
      const ray = new Ray(
        new Vector3(x, height + 10 - 35 * random(), z),
        new Vector3(random() - 0.5, random() - 0.5, random() - 0.5).normalize(),
      )
      const theirs = bvh.raycastFirst(ray, DoubleSide, 0, 25)
      const ours = raycast(world, terrain, ray.origin.toArray(), ray.direction.toArray(), 25)
      expect(ours?.distance ?? -1).toBeCloseTo(theirs?.distance ?? -1, 3)
      if (ours) expect(theirs.face.normal.dot(new Vector3(...ours.normal))).toBeCloseTo(1, 2)
      if (ours?.normal[1] < 0) underRoofs++
    }
    expect(underRoofs).toBeGreaterThan(5)
  })
})

test('they are closed 10,000 km out, across a biome border, and with other cell sizes', () => {
  const biomes = [
    { name: 'hollow', caves: { ...DENSE, size: 6 } },
    { name: 'solid', caves: null },
  ]
  const scene = standing(
    { cellSize: 2, caves: {}, biomes, biomeBlend: 20, biomeAt: (x) => (x < -1e7 ? 'hollow' : 'solid') },
    -1e7,
    1e7,
  )
  expect(openEdges(trianglesOf(scene), -1e7, 1e7)).toEqual([])
  const volumes = chunksOf(scene.world).filter(({ isVolume }) => isVolume)
  expect(volumes.length).toBeGreaterThan(10)
  expect(volumes.filter(({ min }) => min[0] > -1e7 + 20)).toEqual([])
})

test('the defaults have openings, chambers, arches and undercuts, and each can be left out', () => {
  const survey = (caves, shape = () => 0) => {
    const { world, terrain } = setup({ shape, caves }, null)
    const found = { lowest: 0, highest: 0, tallest: 0 }
    for (let i = 0; i < 200 * 200; i++) {
      const [x, z] = [4 * (i % 200), 4 * Math.floor(i / 200)]
      const rise = heightAt(world, terrain, x, z) - shape(x, z)
      const [up, down] = [1, -1].map((way) => raycast(world, terrain, [x, -28, z], [0, way, 0], 20))
      found.lowest = Math.min(found.lowest, rise)
      found.highest = Math.max(found.highest, rise)
      if (up?.normal[1] < 0 && down?.normal[1] > 0) found.tallest = Math.max(found.tallest, up.distance + down.distance)
    }
    return found
  }
  const all = survey({})
  expect(all.lowest).toBeLessThan(-4)
  expect(all.highest).toBeGreaterThan(10)
  expect(all.tallest).toBeGreaterThan(14)
  const none = { openings: 0, chambers: 0, arches: 0 }
  expect(survey(none)).toEqual({ lowest: 0, highest: 0, tallest: expect.closeTo(8, -0.7) })
  const cliff = (x) => 1.5 * x
  expect(survey({ ...none, depth: 100 }, cliff).lowest).toBeLessThan(-2)
  expect(survey({ ...none, depth: 100, undercuts: 0 }, cliff).lowest).toBe(0)
})

test('volumes are chunks with the same components, which go with their caves', () => {
  const scene = standing({ caves: DENSE })
  const { world, terrain } = scene
  const { eid, min, max } = chunksOf(world).find(({ isVolume, active }) => isVolume && active)
  TriplanarMaterial.write(world, chunkAt(world, terrain, min[0] + 1, min[2] + 1), { scale: 3 })
  expect(TriplanarMaterial.read(world, eid).scale).toBe(3)
  expect(SlopeLayer.read(world, eid)).toEqual(SlopeLayer.read(world, terrain))
  expect(chunkMesh(world, eid).positions.filter((y, i) => i % 3 === 1 && (y < min[1] || y > max[1]))).toHaveLength(0)
  const count = chunksOf(world).length
  for (const x of [2000, 0]) {
    Viewer.write(world, scene.viewer, { position: [x, heightAt(world, terrain, x, 0), 0] })
    settle(scene)
  }
  expect(chunksOf(world).length).toBe(count)
  Terrain.write(world, terrain, { caves: null })
  settle(scene)
  expect(chunksOf(world).filter(({ isVolume }) => isVolume)).toEqual([])
})

test('nothing grows over an opening, whose floor is the layer of steep ground', () => {
  const { world, terrain } = setup(
    { shape: 0, caves: DENSE, scatter: [{ model: 'pine', density: 0.5, distance: 100 }] },
    null,
  )
  const [{ positions, count }] = scatterIn(world, terrain, { min: [0, 0], max: [200, 200] })
  expect(count).toBeGreaterThan(12000)
  for (let i = 0; i < count; i++)
    expect(
      Math.abs(heightAt(world, terrain, positions[3 * i], positions[3 * i + 2]) - positions[3 * i + 1]),
    ).toBeLessThan(1e-6)
  const floors = Array.from({ length: 40000 }, (_, i) => surfaceAt(world, terrain, i % 200, i / 200)).filter(
    ({ height }) => height < -3.2,
  )
  expect(floors.length).toBeGreaterThan(50)
  expect(floors.filter(({ layers }) => layers.rock !== 1)).toEqual([])
})

describe('digs and fills', () => {
  const WALL = (x) => (x > 0 ? 60 : 0)
  const reach = ({ world, terrain }) => raycast(world, terrain, [-10, 20, 0.3], [1, 0, 0]).point[0]

  test('tunnel into a sheer wall and build out from it, by the next pass', () => {
    const scene = standing({ shape: WALL }, -5)
    const { world, terrain } = scene
    applyBrush(world, terrain, { tool: 'dig', center: [0, 20, 0], to: [40, 20, 0], radius: 3 })
    applyBrush(world, terrain, { tool: 'fill', center: [0, 10, 0], to: [-30, 10, 0], radius: 2 })
    expect(reach(scene)).toBeCloseTo(43, 0)
    expect(heightAt(world, terrain, -20, 0)).toBeCloseTo(12, 0)
    expect(heightAt(world, terrain, 20, 0)).toBe(60)
    TerrainSystem(world)
    const triangles = trianglesOf(scene)
    expect(openEdges(triangles)).toEqual([])
    expect(bvhOf(triangles).raycastFirst(new Ray(new Vector3(-10, 20, 0.3), new Vector3(1, 0, 0))).point.x).toBeCloseTo(
      reach(scene),
      4,
    )
  })

  test('the later stroke wins, undo and redo give the same bits, and a save keeps them', async () => {
    const scene = standing({ shape: WALL }, -5)
    const { world, terrain } = scene
    const states = [reach(scene)]
    for (const [tool, x] of [
      ['dig', 0],
      ['dig', 6],
      ['fill', 8],
      ['dig', 8],
    ]) {
      applyBrush(world, terrain, { tool, center: [x, 20, 0], radius: 5 })
      states.push(reach(scene))
    }
    expect(states.map(Math.round)).toEqual([0, 5, 11, 3, 13])
    const other = createWorld()
    expect(
      reach({
        world: other,
        terrain: await loadTerrain(other, await saveTerrain(world, terrain), { provide: { shape: WALL } }),
      }),
    ).toBe(states[4])
    for (const state of states.slice(0, -1).reverse()) {
      undoBrush(world, terrain)
      expect(reach(scene)).toBe(state)
    }
    TerrainSystem(world)
    expect(chunksOf(world).filter(({ isVolume }) => isVolume)).toEqual([])
    redoBrush(world, terrain)
    expect(reach(scene)).toBe(states[1])
  })

  test('a grounded entity stays on the floor that it walks along, and one in rock comes up', () => {
    const { world, terrain, viewer } = setup({ shape: WALL })
    applyBrush(world, terrain, { tool: 'dig', center: [-5, 3, 0], to: [40, 3, 0], radius: 3 })
    Grounded.write(world, viewer, { offset: 1.7 })
    const walkTo = (x, z) => {
      Viewer.write(world, viewer, { position: [x, Viewer.read(world, viewer).position[1], z] })
      return Viewer.read(TerrainSystem(world), viewer).position[1] - 1.7
    }
    for (let x = -10; x < 30; x += 5) expect(walkTo(x, 0)).toBeCloseTo(0, 0)
    expect(walkTo(30, 10)).toBeCloseTo(60)
  })

  test('a grounded entity under a roof rides on a floor that rises', () => {
    const { world, terrain, viewer } = setup({ shape: 50 })
    applyBrush(world, terrain, { tool: 'dig', center: [0, 20, 0], radius: 10 })
    Viewer.write(world, viewer, { position: [0, 15, 0] })
    Grounded.write(world, viewer, {})
    expect(Viewer.read(TerrainSystem(world), viewer).position[1]).toBeCloseTo(10, 0)
    applyBrush(world, terrain, { tool: 'fill', center: [0, 10, 0], radius: 4 })
    expect(Viewer.read(TerrainSystem(world), viewer).position[1]).toBeCloseTo(14, 0)
  })

  test('an export has the tops of digs and fills', async () => {
    const { world, terrain } = setup({ shape: 0 })
    applyBrush(world, terrain, { tool: 'fill', center: [8, 0, 8], radius: 5 })
    applyBrush(world, terrain, { tool: 'dig', center: [24, 0, 8], radius: 4 })
    const { range } = await exportHeightmap(world, terrain, { min: [0, 0], max: [32, 16] })
    expect(range.map(Math.round)).toEqual([-4, 5])
  })

  test('a low fill clears the scatter under it, and a high one leaves it', () => {
    const { world, terrain } = setup({ shape: 0, scatter: [{ model: 'grass', density: 1 }] })
    const countUnder = (y) => {
      applyBrush(world, terrain, { tool: 'fill', center: [0, y, 0], radius: 8 })
      return scatterIn(world, terrain, { min: [-3, -3], max: [3, 3] })[0].count
    }
    expect(countUnder(100)).toBeGreaterThan(25)
    expect(countUnder(15)).toBe(0)
  })

  test.each([
    [{ radius: 33 }, /radius is 33/],
    [{ radius: 0.5 }, /times cellSize/],
    [{ to: [300, 0, 0] }, /within 256 m of center/],
    [{ center: [0, -2000, 0] }, /within 1024 m of the ground/],
  ])('%j is refused', (change, message) => {
    const { world, terrain } = setup()
    expect(() => applyBrush(world, terrain, { tool: 'dig', center: [0, 0, 0], radius: 1, ...change })).toThrow(message)
    expect(undoBrush(world, terrain)).toBeNull()
  })
})
