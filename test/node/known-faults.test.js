import { encode } from 'fast-png'
import { applyBrush, chunkAt, chunkMesh, surfaceAt, TerrainSystem, Viewer } from 'triplanar-terrain'
import { readHeightmap } from 'triplanar-terrain/heightmap'
import { expect, onTestFinished, test, vi } from 'vitest'
import { chunksOf, largestGap, settle, setup } from '../helpers.js'

test('neighbours share heights and normals along their border after a stroke one cell from it', () => {
  const scene = setup({ shape: (x) => 0.01 * x * x, viewDistance: 100 })
  const { world, terrain } = scene
  const border = (x, column) => {
    const { positions, normals } = chunkMesh(world, chunkAt(world, terrain, x, 5))
    return Array.from({ length: 33 }, (_, row) => 3 * (33 * row + column)).flatMap((at) => [
      positions[at + 1],
      ...normals.subarray(at, at + 3),
    ])
  }
  settle(scene)
  const before = border(33, 0)
  applyBrush(world, terrain, { tool: 'raise', center: [31, 0, 5], radius: 0.9, amount: 3 })
  TerrainSystem(world)
  expect(largestGap(border(33, 0), before)).toBeGreaterThan(0.1)
  expect(border(33, 0)).toEqual(border(31, 32))
})

test('an altitude rule gives the same weights on both sides of a border, in either load order', () => {
  const layers = [
    { name: 'low', color: '#000000' },
    { name: 'high', color: '#ffffff', altitude: { min: 50, blend: 20 } },
  ]
  const shape = (x) => (x < 0 ? Math.max(0, 50 + 2 * x) : Math.min(400, 50 + 11 * x))
  for (const from of [-300, 300]) {
    const scene = setup({ shape, layers, viewDistance: 100 }, { position: [from, 60, 0] })
    settle(scene)
    Viewer.write(scene.world, scene.viewer, { position: [0, 60, 0] })
    settle(scene)
    for (const x of [-1e-6, 0, 1e-6]) {
      const { low, high } = surfaceAt(scene.world, scene.terrain, x, 5).layers
      expect(largestGap([low, high], [0.5, 0.5])).toBeLessThan(1e-4)
    }
  }
})

test('weights sum to 1 where no layer has any cover', () => {
  const layers = ['first', 'second'].map((name) => ({ name, color: '#ffffff', altitude: { min: 500 } }))
  const { world, terrain } = setup({ layers })
  expect(surfaceAt(world, terrain, 0, 0).layers).toEqual({ first: 1, second: 0 })
})

test("a peak that a stroke raises is inside its chunk's bounds and every ancestor's", () => {
  const scene = setup({ shape: 0 })
  settle(scene)
  applyBrush(scene.world, scene.terrain, { tool: 'raise', center: [5, 0, 7], radius: 0.9, amount: 500 })
  const stack = chunksOf(TerrainSystem(scene.world)).filter(({ x, z }) => x === 0 && z === 0)
  expect(stack.length).toBeGreaterThan(1)
  for (const { max } of stack) expect(max[1]).toBeGreaterThanOrEqual(500)
})

test('heights in a PNG are read without the image decoders that privacy modes add noise to', async () => {
  const spoil = () => {
    throw new Error('a browser decoder was used')
  }
  for (const name of ['Image', 'ImageDecoder', 'OffscreenCanvas', 'createImageBitmap']) vi.stubGlobal(name, spoil)
  onTestFinished(() => vi.unstubAllGlobals())
  const png = encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(135, 4, 32) })
  expect([...(await readHeightmap(png, { format: 'terrarium' })).values]).toEqual([135 * 256 + 4 + 32 / 256 - 32768])
})
