import { addEntity, createWorld, getAllEntities, observe, onAdd, removeEntity } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import { Group, MeshBasicMaterial, Raycaster, Vector3 } from 'three'
import {
  addTerrain,
  addViewer,
  Chunk,
  chunkAt,
  chunkMesh,
  heightAt,
  Terrain,
  TerrainSystem,
  terrainStatus,
  Viewer,
} from 'triplanar-terrain'
import { expect, test } from 'vitest'
import { createTerrainApart } from '../../demos/recipes/terrain-apart.ts'
import { createChunkMeshSystem } from '../../demos/recipes/three-chunks.ts'
import { chunksOf, createRandom, largestGap, settle, setup } from '../helpers.js'

/** Active chunks never overlap, neighbours are within a level, and the ground around the viewer has no hole. */
function expectSoundCover({ world, terrain, viewer }) {
  const active = chunksOf(world).filter((chunk) => chunk.active)
  const levelAt = (x, z) => ((eid) => eid && Chunk.read(world, eid).level)(chunkAt(world, terrain, x, z))
  const faults = active.filter(({ eid, level, min, max }) => {
    const [x, z] = [(min[0] + max[0]) / 2, (min[2] + max[2]) / 2]
    const beside = [levelAt(min[0] - 1, z), levelAt(max[0] + 1, z), levelAt(x, min[2] - 1), levelAt(x, max[2] + 1)]
    return chunkAt(world, terrain, x, z) !== eid || beside.some((other) => other > level + 1)
  })
  expect(faults).toEqual([])
  const [x, , z] = Viewer.read(world, viewer).position
  const reach = 0.999 * Terrain.read(world, terrain).viewDistance
  for (let i = 0; i < 16; i++) expect(levelAt(x + reach * Math.cos(i), z + reach * Math.sin(i))).not.toBe(null)
}

test('the cover is sound on every pass: loading a tile at a time, flying, and after teleports', () => {
  const scene = setup({ viewDistance: 1200 }, undefined, { timeBudget: 0 })
  const random = createRandom(1)
  const position = [0, 10, 0]
  settle(scene, () => random() < 0.3 && expectSoundCover(scene))
  for (let pass = 0; pass < 300; pass++) {
    position[0] += pass % 60 === 59 ? 3000 * (random() - 0.5) : 9
    position[1] = 150 + 140 * Math.sin(pass / 9)
    Viewer.write(scene.world, scene.viewer, { position })
    TerrainSystem(scene.world)
    expectSoundCover(scene)
  }
})

test('the default view runs from 1 m cells to 16 km, coarse ground first, with few chunks', () => {
  const scene = setup({ viewDistance: undefined, shape: 0 }, { position: [0, 2, 0] }, { timeBudget: 1 })
  const { world, terrain } = scene
  expect(terrainStatus(world, terrain)).toMatchObject({ ready: false, progress: 0, chunks: 0 })
  const levels = new Set()
  settle(scene, () => levels.add(Chunk.read(world, chunkAt(world, terrain, 1, 1)).level))
  expect([...levels]).toEqual([...levels].sort().reverse())
  expect([...levels].at(-1)).toBe(0)
  expectSoundCover(scene)
  expect(terrainStatus(world, terrain)).toMatchObject({
    ready: true,
    progress: 1,
    pending: 0,
    chunks: chunksOf(world).length,
  })
  expect(chunksOf(world).length).toBeLessThan(1100)
})

test('chunks and entity ids stay bounded over a long flight, and are the same after each lap', () => {
  const scene = setup({ shape: 0 })
  const laps = [0, 1].map(() => {
    for (let step = 0; step <= 400; step++) {
      Viewer.write(scene.world, scene.viewer, { position: [(200 - Math.abs(step - 200)) * 60, 10, 0] })
      TerrainSystem(scene.world)
    }
    settle(scene)
    return chunksOf(scene.world).length
  })
  expect(laps[1]).toBe(laps[0])
  expect(Math.max(...getAllEntities(scene.world))).toBeLessThan(1.5 * laps[0])
})

test('a viewer that wavers rebuilds nothing', () => {
  const scene = setup({ shape: 0 })
  const waver = (x) => {
    for (let pass = 0; pass < 10; pass++) {
      Viewer.write(scene.world, scene.viewer, { position: [x + (pass & 1) * 0.01, 10, 0] })
      TerrainSystem(scene.world)
    }
  }
  let added = 0
  observe(scene.world, onAdd(Chunk), () => added++)
  settle(scene)
  for (let x = 0; x < 64; x += 0.5) {
    waver(x)
    const before = added
    waver(x)
    expect(added).toBe(before)
  }
})

test('several viewers and terrains coexist, and ground goes with its viewer', () => {
  const scene = setup({ shape: 1 })
  const { world, terrain } = scene
  const other = addTerrain(world, { shape: 2, viewDistance: 300 }, { workers: 0 })
  const far = addViewer(world, { position: [-50000, 5, 0] })
  settle(scene)
  settle({ world, terrain: other })
  const seen = [terrain, other].flatMap((eid) => [0, -50000].map((x) => Chunk.read(world, chunkAt(world, eid, x, 0))))
  expect(seen.map(({ level, max }) => [level, max[1]])).toEqual([
    [0, 1],
    [0, 1],
    [0, 2],
    [0, 2],
  ])
  removeEntity(world, far)
  settle(scene)
  expect(chunkAt(world, terrain, -50000, 0)).toBe(null)
})

test('negative coordinates find the right chunk', () => {
  const scene = setup({ cellSize: 0.5, shape: 0, viewDistance: 100 })
  settle(scene)
  const indices = [-0.5, -16, -16.5, 16, -0].map(
    (x) => Chunk.read(scene.world, chunkAt(scene.world, scene.terrain, x, 0)).x,
  )
  expect(indices).toEqual([-1, -1, -2, 1, 0])
})

test('neighbours have the same normal along their border', () => {
  const scene = setup({ shape: (x) => 0.01 * x * x, viewDistance: 100 })
  settle(scene)
  const [west, east] = [31, 33].map((x) => chunkMesh(scene.world, chunkAt(scene.world, scene.terrain, x, 1)).normals)
  for (const normal of [west.subarray(96, 99), east.subarray(0, 3)])
    expect(largestGap(normal, [-0.53905, 0.84227, 0])).toBeLessThan(1e-4)
})

test("a spike is inside its chunk's bounds and every ancestor's", () => {
  const scene = setup({ shape: (x, z) => (x === 5 && z === 7 ? 500 : 0) })
  settle(scene)
  const around = chunksOf(scene.world).filter(({ x, z }) => x === 0 && z === 0)
  expect(around.map(({ max }) => max[1])).toEqual([500, 500, 500, 500])
})

test("a level-0 mesh has heightAt's heights, and faces up", () => {
  const scene = setup({ shape: undefined, viewDistance: 200 }, null)
  const { world, terrain } = scene
  addViewer(world, { position: [-9e6, heightAt(world, terrain, -9e6, 40), 40] })
  settle(scene)
  const { origin, positions: p, indices } = chunkMesh(world, chunkAt(world, terrain, -9e6, 40))
  for (let i = 0; i < p.length; i += 3)
    expect(heightAt(world, terrain, origin[0] + p[i], origin[2] + p[i + 2])).toBe(p[i + 1])
  let area = 0
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = indices.subarray(i, i + 3).map((index) => 3 * index)
    area += ((p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2])) / 2
  }
  expect(area).toBe(32 * 32)
})

test.each([
  [() => Number.NaN, /returned NaN at x = \d+, z = -?\d+/],
  [() => JSON.parse('{'), /threw at x = \d+, z = -?\d+: SyntaxError/],
])('a function that fails in one place is reported once, and the rest loads', (fail, message) => {
  const { world, terrain, errors } = setup({ shape: (x) => (x > 300 ? fail() : 0) })
  for (let pass = 0; pass < 50; pass++) TerrainSystem(world)
  expect(errors).toHaveLength(1)
  expect(errors[0].message).toMatch(message)
  expect(terrainStatus(world, terrain)).toMatchObject({ ready: false, error: errors[0] })
  expect(chunkAt(world, terrain, -100, 0)).not.toBe(null)
  Terrain.write(world, terrain, { shape: 0 })
  settle({ world, terrain })
})

test('recipe: another engine draws the chunks, with no gap between levels', () => {
  const scene = setup()
  const group = new Group()
  const draw = createChunkMeshSystem(scene.world, group, new MeshBasicMaterial())
  settle(scene)
  Viewer.write(scene.world, scene.viewer, { position: [700, 80, 0] })
  Terrain.write(scene.world, scene.terrain, { seed: 5 })
  settle(scene, () => draw(scene.world))
  group.updateMatrixWorld()
  expect(group.children).toHaveLength(chunksOf(scene.world).length)
  const visible = group.children.filter((mesh) => mesh.visible)
  const random = createRandom(3)
  for (let i = 0; i < 200; i++) {
    const [x, z] = [700 + 600 * (random() - 0.5), 600 * (random() - 0.5)]
    const hits = new Raycaster(new Vector3(x, 500, z), new Vector3(0, -1, 0)).intersectObjects(visible)
    expect(hits).toHaveLength(1)
    expect(Math.abs(hits[0].point.y - heightAt(scene.world, scene.terrain, x, z))).toBeLessThan(1)
  }
  // A skirt faces outward.
  const mesh = visible[0]
  const beside = new Vector3(-1, mesh.geometry.attributes.position.getY(0) - 8, 0.5).add(mesh.position)
  expect(new Raycaster(beside, new Vector3(1, 0, 0)).intersectObject(mesh)[0].distance).toBeCloseTo(1)
})

test('recipe: terrain in a world of its own stays out of snapshots', () => {
  const [game, client] = [createWorld(), createWorld()]
  const [Player, Position] = [{}, { x: new Float32Array(8), y: new Float32Array(8), z: new Float32Array(8) }]
  Position.x[addEntity(game, Player, Position)] = 4000
  const apart = createTerrainApart({ shape: 0, viewDistance: 300 }, Player, Position)
  do apart.system(game)
  while (!terrainStatus(apart.world, apart.terrain).ready)
  createSnapshotDeserializer(client, [Position])(createSnapshotSerializer(game, [Position])())
  expect(getAllEntities(client)).toHaveLength(1)
  expect(Chunk.read(apart.world, chunkAt(apart.world, apart.terrain, 4000, 0)).level).toBe(0)
})
