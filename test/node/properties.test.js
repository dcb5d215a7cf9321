import { addEntity, getAllEntities, getEntityComponents, removeEntity } from 'bitecs'
import fc from 'fast-check'
import {
  addViewer,
  applyBrush,
  chunkMesh,
  heightAt,
  loadTerrain,
  parseConfig,
  raycast,
  redoBrush,
  saveTerrain,
  scatterIn,
  surfaceAt,
  Terrain,
  TerrainError,
  TerrainSystem,
  terrainStatus,
  undoBrush,
  Viewer,
} from 'triplanar-terrain'
import { expect, test } from 'vitest'
import { chunksOf, settle, setup } from '../helpers.js'
import { groundOf } from '../streamed.js'
import { configs, coordinates, nearby, strokes } from './arbitraries.js'

/** SEED and EFFORT, which multiplies the runs, make a longer hunt. */
const runs = (count) => ({ seed: Number(process.env.SEED ?? 1), numRuns: count * (process.env.EFFORT ?? 1) })

test('any valid config gives finite ground, whole weights and rays that meet it, also after a trip through JSON', () => {
  const property = fc.property(configs, coordinates, coordinates, (config, x, z) => {
    const { world, terrain } = setup({ ...config, viewDistance: 1 }, null)
    const { height, normal, layers } = surfaceAt(world, terrain, x, z)
    expect(Number.isFinite(height)).toBe(true)
    expect(Math.hypot(...normal)).toBeCloseTo(1, 5)
    expect(Math.min(...Object.values(layers))).toBeGreaterThanOrEqual(0)
    expect(Object.values(layers).reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 5)
    expect(raycast(world, terrain, [x, height + 10, z], [0, -1, 0], 20)?.distance).toBeCloseTo(10, 2)
    const copy = setup(parseConfig(JSON.stringify(Terrain.read(world, terrain))), null)
    expect(heightAt(copy.world, copy.terrain, x, z) + 0).toBe(height + 0)
  })
  fc.assert(property, runs(100))
})

test('any valid config streams chunks that are finite and inside their bounds', () => {
  const property = fc.property(configs, coordinates, (config, x) => {
    const { world, errors } = setup(
      { ...config, viewDistance: 100 * (config.cellSize ?? 1) },
      { position: [x, 0, 0] },
      { timeBudget: 0 },
    )
    const chunks = chunksOf(TerrainSystem(world))
    expect([errors, chunks.length > 0]).toEqual([[], true])
    for (const { eid, min, max } of chunks) {
      const { positions, normals } = chunkMesh(world, eid)
      expect(normals.every(Number.isFinite)).toBe(true)
      expect(positions.every((y, i) => i % 3 !== 1 || (y >= min[1] && y <= max[1]))).toBe(true)
    }
  })
  fc.assert(property, runs(20))
})

test('any value at any key of a config is taken, or refused with our own error and no change', () => {
  const { world, terrain } = setup()
  const keys = fc.constantFrom(...Object.keys(Terrain.read(world, terrain)))
  const key = fc.constantFrom(
    'type',
    'shape',
    'shapes',
    'name',
    'color',
    'albedo',
    'width',
    'positions',
    'constructor',
    '__proto__',
  )
  const values = fc.anything({
    key,
    withBigInt: true,
    withTypedArray: true,
    withMap: true,
    withNullPrototype: true,
    withSparseArray: true,
  })
  const property = fc.property(keys, values, (key, value) => {
    const before = Terrain.read(world, terrain)
    try {
      Terrain.write(world, terrain, { [key]: value })
    } catch (error) {
      expect(error, error.stack).toBeInstanceOf(TerrainError)
      expect(Terrain.read(world, terrain)).toBe(before)
    }
  })
  fc.assert(property, runs(1000))
})

const WORLD = {
  viewDistance: 70,
  layers: [{ texture: 'grass' }, { texture: 'rock', slope: { min: 30 } }],
  scatter: [{ model: 'pine' }],
}

/** Each changes the scene, and its account of what should be left. */
const OPERATIONS = {
  brush: [
    fc.record({ stroke: strokes, merge: fc.boolean() }),
    (game, { stroke, merge }) => {
      applyBrush(game.world, game.terrain, stroke, { merge })
      const joined = merge && game.undone.length === 0 ? (game.done.pop() ?? []) : []
      game.done.push([...joined, stroke])
      game.undone = []
    },
  ],
  undo: [fc.constant(), (game) => undoBrush(game.world, game.terrain) && game.undone.push(game.done.pop())],
  redo: [fc.constant(), (game) => redoBrush(game.world, game.terrain) && game.done.push(game.undone.pop())],
  run: [fc.nat(30), ({ world }, length) => Array.from({ length }, () => TerrainSystem(world))],
  move: [nearby, ({ world, viewer }, position) => Viewer.write(world, viewer, { position })],
  teleport: [coordinates, ({ world, viewer }, x) => Viewer.write(world, viewer, { position: [x, 0, 0] })],
  resize: [
    fc.constantFrom(20, 70, 300),
    ({ world, terrain }, viewDistance) => Terrain.write(world, terrain, { viewDistance }),
  ],
  reseed: [
    fc.nat(3),
    ({ world, terrain }, seed) => {
      Terrain.write(world, terrain, { seed })
      TerrainSystem(world)
      Terrain.write(world, terrain, { seed: 0 })
    },
  ],
  removeChunk: [
    fc.nat(),
    ({ world, own }, pick) => {
      const chunks = chunksOf(world)
      if (chunks.length > 0) removeEntity(world, chunks[pick % chunks.length].eid)
      own.push(addEntity(world))
    },
  ],
  replaceViewer: [
    nearby,
    (game, position) => {
      removeEntity(game.world, game.viewer)
      game.own.push(addEntity(game.world))
      game.viewer = addViewer(game.world, { position })
    },
  ],
  reload: [
    fc.constant(),
    async (game) => {
      const bytes = await saveTerrain(game.world, game.terrain)
      removeEntity(game.world, game.terrain)
      game.terrain = await loadTerrain(game.world, bytes, { timeBudget: 0 })
      game.saved.push(...game.done.flat())
      Object.assign(game, { done: [], undone: [] })
    },
  ],
}

const operation = fc.oneof(
  ...Object.entries(OPERATIONS).map(([name, [argument]]) => ({
    arbitrary: fc.tuple(fc.constant(name), argument),
    weight: { brush: 5, run: 3, undo: 2 }[name] ?? 1,
  })),
)

function outcomeOf(scene) {
  const { world, terrain, viewer } = scene
  Terrain.write(world, terrain, WORLD)
  Viewer.write(world, viewer, { position: [0, 10, 0] })
  settle(scene)
  return {
    // Which chunks linger beyond the view depends on the way there.
    ground: groundOf(scene, WORLD.viewDistance),
    rock: Array.from({ length: 400 }, (_, i) => surfaceAt(world, terrain, 8 * (i % 20) - 80, 0.4 * i - 80).layers.rock),
    scatter: scatterIn(world, terrain, { min: [-80, -80], max: [80, 80] }),
  }
}

test('any sequence of edits and ECS operations ends as a fresh world with the surviving strokes does', async () => {
  const property = fc.asyncProperty(
    fc.array(operation, { minLength: 10, maxLength: 30, size: 'max' }),
    async (steps) => {
      const game = { ...setup(WORLD, undefined, { timeBudget: 0 }), own: [], saved: [], done: [], undone: [] }
      const { world, own } = game
      for (const [name, argument] of steps) await OPERATIONS[name][1](game, argument)

      const fresh = setup(WORLD)
      for (const stroke of [game.saved, ...game.done].flat()) applyBrush(fresh.world, fresh.terrain, stroke)
      expect(outcomeOf(game)).toEqual(outcomeOf(fresh))
      expect([game.errors, own.flatMap((eid) => getEntityComponents(world, eid))]).toEqual([[], []])
      expect(getAllEntities(world)).toHaveLength(own.length + 2 + terrainStatus(world, game.terrain).chunks)
    },
  )
  await fc.assert(property, runs(15))
})
