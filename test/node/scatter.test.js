import { vec3 } from 'gl-matrix'
import { addViewer, heightAt, scatterIn, setLayer, surfaceAt, Terrain, Viewer } from 'triplanar-terrain'
import { expect, test } from 'vitest'
import { terrainStore } from '../../src/components/terrain.ts'
import { largestGap, settle, setup } from '../helpers.js'

const REGION = { min: [-300, -300], max: [300, 300] }

function placed(config, region = REGION) {
  const scene = setup(config, null)
  const sets = scatterIn(scene.world, scene.terrain, region)
  return { ...scene, sets, points: pointsOf(sets[0]) }
}
const pointsOf = ({ positions, count }) =>
  Array.from({ length: count }, (_, i) => [...positions.subarray(3 * i, 3 * i + 3)])
const sorted = (points) => points.map(String).sort()

test('density, spacing and size are as ruled, and every instance is on the ground', () => {
  const { world, terrain, sets, points } = placed({
    scatter: [{ model: 'pine', density: 0.01, spacing: 6, size: [2, 3] }],
  })
  expect(Math.abs(points.length / 3600 - 1)).toBeLessThan(0.02)
  const nearest = points.map((a) =>
    Math.min(...points.map((b) => (a === b ? Infinity : Math.hypot(a[0] - b[0], a[2] - b[2])))),
  )
  expect(Math.min(...nearest)).toBeGreaterThanOrEqual(6)
  expect([Math.min, Math.max].map((pick) => Math.round(10 * pick(...sets[0].sizes)))).toEqual([20, 30])
  for (const [x, y, z] of points) expect(y).toBe(heightAt(world, terrain, x, z))
})

test('slope, altitude, layer and biome rules hold at every instance', () => {
  const layers = [{ texture: 'rock' }, { texture: 'grass', patches: { size: 80, blend: 0 } }]
  const scatter = [
    { model: 'oak', density: 0.05, slope: { max: 20, blend: 0 }, altitude: { min: -10, blend: 0 }, layer: 'grass' },
  ]
  const biomes = [{ name: 'bare' }, { name: 'wooded', layers, scatter }]
  const { world, terrain, points } = placed({ biomes, biomeBlend: 8, biomeAt: (x) => (x > 0 ? 'wooded' : 'bare') })
  expect(points.length).toBeGreaterThan(200)
  for (const [x, y, z] of points) {
    const { slope, layers } = surfaceAt(world, terrain, x, z)
    expect([x > -8, y >= -10, slope <= 20, layers.grass > 0]).toEqual([true, true, true, true])
  }
})

test('tilt leans an instance to the ground', () => {
  const [{ rotations }] = placed({ shape: (_, z) => z, scatter: [{ model: 'boulder', tilt: 1 }] }).sets
  expect(largestGap(vec3.transformQuat([], [0, 1, 0], rotations), [0, Math.SQRT1_2, -Math.SQRT1_2])).toBeLessThan(1e-6)
})

test('any division of a region gives the same instances once, and another seed others', () => {
  const config = { scatter: [{ model: 'pine', slope: { max: 25 } }] }
  const parts = [
    { min: [17.5, -300], max: [300, 300] },
    { min: [-300, 0], max: [17.5, 300] },
    { min: [-300, -300], max: [17.5, 0] },
  ]
  const whole = sorted(placed(config).points)
  expect(sorted(parts.flatMap((part) => placed(config, part).points))).toEqual(whole)
  expect(sorted(placed({ ...config, seed: 1 }).points).filter((point) => whole.includes(point))).toEqual([])
  // Nor does another rule move them.
  expect(sorted(pointsOf(placed({ scatter: [{ model: 'oak' }, ...config.scatter] }).sets[1]))).toEqual(whole)
})

test('what streams is what scatterIn gives, by any route, and it follows its layer', () => {
  const layers = [{ texture: 'rock' }, { texture: 'grass', altitude: { min: 0 } }]
  const scene = setup({ layers, scatter: [{ model: 'pine', layer: 'grass', distance: 450 }] }, null)
  const { world, terrain } = scene
  const viewer = addViewer(world, { position: [900, 0, 0] })
  const expectStreamed = () => {
    settle(scene)
    const [{ byKey }] = terrainStore(world).get(terrain).plots.values()
    const count = [...byKey.values()]
      .filter(({ x, z }) => Math.max(x, z) < 2 && Math.min(x, z) >= -2)
      .flatMap(({ stands }) => stands)
      .reduce((sum, { instances }) => sum + instances.length / 8, 0)
    expect(count).toBe(scatterIn(world, terrain, { min: [-256, -256], max: [256, 256] })[0].count)
    expect(byKey.size).toBeLessThan(90)
    return count
  }
  settle(scene)
  Viewer.write(world, viewer, { position: [0, 0, 0] })
  const before = expectStreamed()
  setLayer(world, terrain, 'grass', { altitude: { min: -500 } })
  expect(expectStreamed()).toBeGreaterThan(1.2 * before)
  Terrain.write(world, terrain, { scatter: [] })
  settle(scene)
  expect(terrainStore(world).get(terrain).plots.size).toBe(0)
})

const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0]

test.each([
  [{ scatter: [{ model: 'birch' }] }, 'scatter[0].model is "birch"; add it to models, or use one of "pine"'],
  [{ scatter: [{ model: 'oak', layer: 'moss' }] }, 'scatter[0].layer is "moss"; use one of "grass"'],
  [{ scatter: [{ model: 'oak', density: 5 }] }, 'lower the density or the distance'],
  [{ scatter: [{ model: 'oak', size: [2, 1] }] }, 'use [smallest, largest]'],
  [
    { models: { a: { positions: TRIANGLE, indices: new Uint16Array([0, 1, 3]) } } },
    'indices[2] is 3, but there are 3 vertices',
  ],
  [{ models: { a: { positions: new Float32Array(TRIANGLE.with(4, Number.NaN)) } } }, 'models.a.positions[4] is NaN'],
  [{ models: { a: { positions: TRIANGLE, colors: [1, 1, 1] } } }, 'give normals and colors 9 numbers'],
  [{ models: { a: { positions: new Float32Array(9e5) } } }, 'up to 600000'],
])('bad scatter %# is refused', (config, message) => expect(() => setup(config)).toThrow(message))

test('a region past the limit is refused', () => {
  expect(() => placed({ scatter: [{ model: 'grass', density: 3 }] }, { min: [0, 0], max: [1e4, 1e4] })).toThrow(
    'ask for at most 1666666 m²',
  )
})
