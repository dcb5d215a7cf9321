import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three'
import { MeshBVH } from 'three-mesh-bvh'
import {
  addViewer,
  chunkAt,
  chunkMesh,
  createHit,
  heightAt,
  heightsAt,
  pick,
  raycast,
  raycasts,
  SlopeLayer,
  surfaceAt,
  surfacesAt,
  Terrain,
} from 'triplanar-terrain'
import { mixed } from 'triplanar-terrain/presets'
import { describe, expect, test } from 'vitest'
import { terrainStore } from '../../src/components/terrain.ts'
import { layersOfChunk } from '../../src/queries/chunk-layers.ts'
import { chunksOf, createRandom, largestGap, settle, setup } from '../helpers.js'

const DOWN = [0, -1, 0]

/** The queries of a terrain with no viewer, with the world and the terrain filled in. */
function queriesOf(config) {
  const { world, terrain } = setup({ viewDistance: 16000, ...config }, null)
  const bound = Object.entries({ heightAt, heightsAt, surfaceAt, surfacesAt, raycast, raycasts }).map(
    ([name, call]) => [name, call.bind(null, world, terrain)],
  )
  return { world, terrain, ...Object.fromEntries(bound) }
}

test('queries follow the drawn diagonal, in every cell', () => {
  const { heightAt, raycast, surfaceAt } = queriesOf({ shape: (x, z) => ((x + z) & 1 ? -1 : 1) })
  for (const [x, z, height] of [
    [0.5, 0.5, -1],
    [1.5, 0.5, 1],
    [-0.5, -0.5, -1],
    [-0.5, 0.5, 1],
    [0.25, 0.25, 0],
  ]) {
    expect([heightAt(x, z), surfaceAt(x, z).height, 10 - raycast([x, 10, z], DOWN).distance]).toEqual([
      height,
      height,
      height,
    ])
  }
})

test('an answer is the same on a first visit, a later one, and after other places have pushed it out', () => {
  const { world, heightAt, surfaceAt } = queriesOf({ ...mixed, shape: undefined })
  const random = createRandom(1)
  for (let i = 0; i < 200; i++) {
    const [x, z] = [random(), random()].map((t) => 2e7 * (t - 0.5))
    const first = heightAt(x, z)
    expect([heightAt(x, z), surfaceAt(x, z).height]).toEqual([first, first])
    surfaceAt(x + 1024, z)
    expect(heightAt(x, z)).toBe(first)
  }
  expect(chunksOf(world)).toEqual([])
})

test('queries see a new shape at once', () => {
  const { world, terrain, heightAt, raycast } = queriesOf({ shape: 1 })
  expect(raycast([0, 9, 0], DOWN).distance).toBe(8)
  Terrain.write(world, terrain, { shape: 4 })
  expect([heightAt(0, 0), raycast([0, 9, 0], DOWN).distance]).toEqual([4, 5])
})

test('scattered queries leave memory bounded', () => {
  const { heightAt, raycast } = queriesOf({ shape: { type: 'fbm', octaves: 2 } })
  const random = createRandom(2)
  const before = process.memoryUsage().arrayBuffers
  for (let i = 0; i < 1e6; i++) heightAt(random() * 2e4, random() * 2e4)
  for (let i = 0; i < 3e4; i++) raycast([random() * 1e7, 900, random() * 1e7], DOWN)
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1.2e8)
})

describe('surfaceAt', () => {
  const layers = [
    { name: 'grass', color: '#00ff00' },
    { name: 'rock', color: '#808080', slope: { min: 45, blend: 10 } },
    { name: 'snow', color: '#ffffff', altitude: { min: 100, blend: 40 } },
  ]

  test('gives the weights of the formulas', () => {
    const { height, normal, slope, biome, layers: weights } = queriesOf({ shape: (x) => x, layers }).surfaceAt(90, 3)
    expect([height, slope, biome]).toEqual([90, 45, null])
    expect(largestGap(normal, [-Math.SQRT1_2, Math.SQRT1_2, 0])).toBeLessThan(1e-12)
    // Snow covers smoothstep(0.25) = 5/32, and rock half of the rest.
    expect(weights).toEqual({ snow: 5 / 32, rock: 27 / 64, grass: 27 / 64 })
  })

  test("names the biome, blends its neighbour's layers in, and sees a chunk's override", () => {
    const biomes = [
      { name: 'west', climate: { temperature: 0 } },
      { name: 'east', climate: { temperature: 1 }, layers: [{ texture: 'sand' }] },
    ]
    const { world, terrain, surfaceAt } = queriesOf({
      shape: 0,
      viewDistance: 100,
      layers,
      biomes,
      climate: { temperature: (x) => 0.5 + x / 1e4 },
    })
    expect([-900, 900].map((x) => surfaceAt(x, 0).biome)).toEqual(['west', 'east'])
    const along = Array.from({ length: 2000 }, (_, i) => surfaceAt(0, 20 * i).layers)
    for (const { grass, sand, ...others } of along) {
      expect(grass + sand).toBeCloseTo(1)
      expect(others).toEqual({ rock: 0, snow: 0 })
    }
    for (const name of ['grass', 'sand']) expect(along.filter((own) => own[name] > 0.5).length).toBeGreaterThan(700)
    expect(along.filter(({ sand }) => sand > 0.1 && sand < 0.9).length).toBeGreaterThan(500)
    addViewer(world)
    settle({ world, terrain })
    SlopeLayer.write(world, chunkAt(world, terrain, 0, 0), { layers: [{ texture: 'ice' }] })
    expect(surfaceAt(0, 0).layers).toEqual({ ice: 1 })
  })

  test("keeps a chunk's layers until they change, and gives them to no other chunk", () => {
    const { world, terrain, surfaceAt } = queriesOf({ shape: 0, viewDistance: 100, layers })
    addViewer(world)
    settle({ world, terrain })
    const record = terrainStore(world).get(terrain)
    for (const texture of ['ice', 'sand']) {
      SlopeLayer.write(world, chunkAt(world, terrain, -1, -1), { layers: [{ texture }] })
      for (const x of [0, 1023, -1025]) {
        expect(surfaceAt(x, -1).layers.grass).toBe(1)
        expect(surfaceAt(-1, -1).layers).toEqual({ [texture]: 1 })
      }
      expect(layersOfChunk(record, -1, -1)).toBe(layersOfChunk(record, -1, -1))
    }
  })
})

describe('raycast', () => {
  test.each([0, () => 0])('hits flat ground on every vertex, edge and grid line (%s)', (shape) => {
    const { raycast } = queriesOf({ shape })
    for (let x = -20; x <= 20; x += 0.5) {
      for (let z = -20; z <= 20; z += 0.5) {
        expect(raycast([x, 10, z], DOWN)).toEqual({ point: [x, 0, z], normal: [0, 1, 0], distance: 10 })
        expect(largestGap(raycast([0, 10, 0], [x, -10, z]).point, [x, 0, z])).toBeLessThan(1e-9)
      }
    }
    expect(raycast([3, -4, 3], [0, 9, 0])).toMatchObject({ distance: 4, normal: [0, 1, 0] })
    expect(raycast([0, 10, 0], [15990, -10, 0]).point[0]).toBeCloseTo(15990, 6)
    expect(raycast([0, 0, 0], [1, 0, 0]).distance).toBe(0)
    expect([
      raycast([0, 1, 0], [1, 0, 0]),
      raycast([0, 1, 0], [0, 1, 0], Infinity),
      raycast([0, 10, 0], DOWN, 9.9),
    ]).toEqual([null, null, null])
  })

  test('agrees with three-mesh-bvh on the chunk meshes, from above and below', () => {
    const scene = setup({ shape: { type: 'ridged', wavelength: 90, amplitude: 14 }, cellSize: 0.75, viewDistance: 100 })
    settle(scene)
    const trees = chunksOf(scene.world)
      .filter(({ level }) => level === 0)
      .map(({ eid }) => {
        const { origin, positions, indices } = chunkMesh(scene.world, eid)
        return new MeshBVH(
          new BufferGeometry()
            .setAttribute('position', new BufferAttribute(positions, 3))
            .setIndex(new BufferAttribute(indices, 1))
            .translate(...origin),
        )
      })
    const random = createRandom(4)
    const vector = (size) => new Vector3(random() - 0.5, random() - 0.5, random() - 0.5).multiplyScalar(size)
    let hits = 0
    for (let i = 0; i < 3000; i++) {
      const ray = new Ray(vector(50), vector(1).normalize())
      const [expected] = trees
        .flatMap((tree) => tree.raycastFirst(ray, DoubleSide, 0, 60) ?? [])
        .sort((a, b) => a.distance - b.distance)
      const hit = raycast(scene.world, scene.terrain, ray.origin.toArray(), ray.direction.toArray(), 60)
      expect(hit?.distance ?? -1).toBeCloseTo(expected?.distance ?? -1, 6)
      if (hit && ++hits) expect(largestGap(hit.normal, expected.face.normal.toArray())).toBeLessThan(1e-6)
    }
    expect(hits).toBeGreaterThan(1000)
  })

  test.each([
    ['the default world', {}],
    ['the mixed world', mixed],
  ])('a long ray over %s stops at the first ground', (_, config) => {
    const { raycast, heightAt } = queriesOf({ ...config, shape: undefined })
    const random = createRandom(5)
    for (let i = 0; i < 12; i++) {
      const [x, z, turn] = [9e6 * random(), -9e6 * random(), 7 * random()]
      const [origin, direction] = [
        [x, heightAt(x, z) + 400, z],
        [Math.cos(turn), -0.08, Math.sin(turn)],
      ]
      const clearance = (t) => origin[1] + t * direction[1] - heightAt(x + t * direction[0], z + t * direction[2])
      const end = raycast(origin, direction, Infinity).distance / Math.hypot(...direction)
      expect(Math.abs(clearance(end))).toBeLessThan(1e-6)
      expect(Math.min(...Array.from({ length: end / 3 }, (_, step) => clearance(3 * step)))).toBeGreaterThan(0)
    }
  })

  test('a one-cell spike stops a ray from far away', () => {
    const { raycast } = queriesOf({ shape: (x, z) => (x === 3000 && z === 0 ? 100 : 0) })
    expect(raycast([0, 50, 0], [1, 0, 0]).distance).toBeCloseTo(2999.5, 9)
  })
})

test('batch forms and reused results give the same answers', () => {
  const { heightAt, heightsAt, surfaceAt, surfacesAt, raycast, raycasts } = queriesOf({ shape: undefined })
  const points = new Float32Array([1, 2, -300.5, 4000])
  const out = new Float64Array(2)
  expect(heightsAt(points, out)).toBe(out)
  expect([...out]).toEqual([heightAt(1, 2), heightAt(-300.5, 4000)])
  const { heights, layers, slopes } = surfacesAt(points)
  const surface = surfaceAt(-300.5, 4000, surfaceAt(7, 7))
  expect([heights[1], layers.rock[1], slopes[1]]).toEqual([
    out[1],
    Math.fround(surface.layers.rock),
    Math.fround(surface.slope),
  ])
  const hit = createHit()
  expect(raycast([1, 5000, 2], DOWN, undefined, hit)).toBe(hit)
  expect([...raycasts([1, 5000, 2, ...DOWN, 1, 5000, 2, 0, 1, 0])]).toEqual([hit.distance, Infinity])
})

test('pick finds the ground under a pixel', () => {
  const { world, terrain } = queriesOf({ shape: 0 })
  const viewer = addViewer(world, { position: [1e7, 100, 0], target: [1e7, 0, 0], fov: 90 })
  // Looking down, north is at the top.
  expect(
    largestGap(pick(world, terrain, viewer, { x: 300, y: 0, width: 400, height: 200 }).point, [1e7 + 100, 0, -100]),
  ).toBeLessThan(1e-6)
})

test('bad arguments are errors that name them', () => {
  const { world, heightAt: at, heightsAt, raycast, surfaceAt } = queriesOf({})
  expect(() => at(Number.NaN, 0)).toThrow('x is NaN')
  expect(() => surfaceAt(0, 1e12)).toThrow('z is 1000000000000; use a number of metres within')
  expect(() => heightAt(world, 99, 0, 0)).toThrow('entity 99 has no Terrain')
  expect(() => heightsAt([1, 2, 3])).toThrow('use 2 numbers for each item')
  expect(() => heightsAt([1, 2, 3, Number.NaN])).toThrow('points[3] is NaN')
  expect(() => raycast([0, 9, 0], [0, 0, 0])).toThrow('direction is [0, 0, 0]')
  expect(() => raycast([0, 9, 0], [0, Number.NaN, 1])).toThrow('direction is [0, NaN, 1]')
  expect(() => raycast([0, 9], DOWN)).toThrow('origin[2] is missing')
  expect(() => raycast([0, 9, 0], DOWN, -1)).toThrow('maxDistance is -1')
})

test('a crowd on a wide field is generated only a few times, however often it is asked about', () => {
  let samples = 0
  const shape = (x, z) => {
    samples++
    return (x + z) / 8
  }
  const { world, terrain } = setup({ shape }, null)
  const points = Array.from({ length: 6000 }, (_, i) => [(i % 80) * 48, Math.floor(i / 80) * 48])
  const ask = () => heightsAt(world, terrain, points.flat())
  for (let pass = 0; pass < 5; pass++) ask()
  samples = 0
  expect([...ask()]).toEqual(points.map(([x, z]) => (x + z) / 8))
  expect(samples).toBe(0)
})
