import {
  addComponent,
  addEntity,
  createWorld,
  getAllEntities,
  getComponent,
  hasComponent,
  observe,
  onAdd,
  onRemove,
  onSet,
  query,
  removeEntity,
  resetWorld,
  set,
  setComponent,
} from 'bitecs'
import {
  addTerrain,
  addViewer,
  bindPosition,
  Chunk,
  chunkAt,
  chunkMesh,
  Environment,
  heightAt,
  registerTerrain,
  SlopeLayer,
  setLayer,
  Terrain,
  TerrainSystem,
  TriplanarMaterial,
  Viewer,
} from 'triplanar-terrain'
import { describe, expect, test } from 'vitest'
import { chunksOf, settle, setup } from '../helpers.js'

const RED = [{ name: 'red', color: '#ff0000' }]
const BIOMES = [
  { name: 'cold', climate: { temperature: 0 }, triplanar: { scale: 2 } },
  { name: 'hot', climate: { temperature: 1 }, layers: [{ name: 'snow', texture: 'sand', altitude: { min: 5 } }] },
]

describe('reading and writing', () => {
  test('a write replaces the keys that it names, and notifies onSet once with the value stored', () => {
    const { world, viewer } = setup()
    const seen = []
    observe(world, onSet(Viewer), (eid) => seen.push(Viewer.read(world, eid).fov))
    Viewer.write(world, viewer, { fov: 40 })
    expect(seen).toEqual([40])
    expect(getComponent(world, viewer, Viewer)).toMatchObject({ fov: 40, position: [0, 10, 0] })
  })

  test('a rejected write leaves the old values, through write and through bitecs', () => {
    const { world, terrain } = setup({ triplanar: { scale: 3 } })
    expect(() => TriplanarMaterial.write(world, terrain, { scale: 1, sharpness: Number.NaN })).toThrow(
      'sharpness is NaN',
    )
    expect(() => setComponent(world, terrain, Terrain, { triplanar: {}, seed: null })).toThrow('seed is null')
    expect(TriplanarMaterial.read(world, terrain).scale).toBe(3)
  })

  test('what is read is frozen, and what was given is copied', () => {
    const position = [1, 2, 3]
    const { world, terrain, viewer } = setup({}, { position })
    position[0] = 9
    expect(Viewer.read(world, viewer).position).toEqual([1, 2, 3])
    expect(() => SlopeLayer.read(world, terrain).layers[2].slope.min++).toThrow(TypeError)
    expect(() => Terrain.read(world, terrain).layers.pop()).toThrow(TypeError)
  })

  test('the config and the material components are one store', () => {
    const { world, terrain } = setup({ biomes: BIOMES })
    TriplanarMaterial.write(world, terrain, { angle: 30 })
    Terrain.write(world, terrain, { layers: RED })
    SlopeLayer.write(world, terrain, { biomes: { cold: RED } })
    expect(Terrain.read(world, terrain).triplanar.angle).toBe(30)
    expect(SlopeLayer.read(world, terrain).layers).toMatchObject(RED)
    expect(Terrain.read(world, terrain).biomes.map(({ layers }) => layers?.[0].name)).toEqual(['red', undefined])
    expect(() => SlopeLayer.write(world, terrain, { biomes: { wet: RED } })).toThrow('use one of "cold", "hot"')
  })

  test('setLayer merges into every layer of a name, or into that of one biome', () => {
    const { world, terrain } = setup({ biomes: BIOMES })
    const snowLines = () => {
      const { layers, biomes } = SlopeLayer.read(world, terrain)
      return [layers, biomes.cold, biomes.hot].map((list) => list?.at(-1).altitude.min)
    }
    setLayer(world, terrain, 'snow', { altitude: { min: 77 } })
    expect(snowLines()).toEqual([77, undefined, 77])
    expect(SlopeLayer.read(world, terrain).layers.at(-1).altitude.blend).toBe(60)
    setLayer(world, terrain, 'snow', { altitude: { min: 1 } }, { biome: 'cold' })
    expect(snowLines()).toEqual([77, 1, 77])
    expect(() => setLayer(world, terrain, 'snwo', {})).toThrow(/"snwo"; use one of .*"snow"/)
  })

  test("bitecs's set works once the world is registered, and names the fix when it was not", () => {
    const [registered, unregistered] = [createWorld(), createWorld()]
    registerTerrain(registered)
    const [eid, lost] = [registered, unregistered].map((world) => addEntity(world, set(Environment, { exposure: 2 })))
    expect(Environment.read(registered, eid).exposure).toBe(2)
    expect(() => Environment.read(unregistered, lost)).toThrow('registerTerrain')
    expect(() => TerrainSystem(unregistered)).toThrow('registerTerrain')
    Environment.write(unregistered, lost, { exposure: 3 })
    expect(TerrainSystem(unregistered)).toBe(unregistered)
  })

  test('a terrain can be made with set alone', () => {
    const world = createWorld()
    registerTerrain(world)
    const terrain = addEntity(world, set(TriplanarMaterial, { scale: 5 }), set(Terrain, { shape: 12 }))
    expect(heightAt(world, terrain, 3, 4)).toBe(12)
    expect(Terrain.read(world, terrain).triplanar.scale).toBe(5)
  })

  test('two worlds with the same ids do not collide, and a recycled id starts afresh', () => {
    const [a, b] = [setup({ shape: 1 }), setup({ shape: 2 })]
    expect([a, b].map(({ world, terrain }) => [terrain, heightAt(world, terrain, 0, 0)])).toEqual([
      [1, 1],
      [1, 2],
    ])
    removeEntity(a.world, a.viewer)
    const recycled = addEntity(a.world)
    expect(recycled).toBe(a.viewer)
    expect(() => Viewer.read(a.world, recycled)).toThrow('has no Viewer')
    addComponent(a.world, recycled, Viewer)
    expect(Viewer.read(a.world, recycled).position).toEqual([0, 0, 0])
  })

  test('a reset world starts afresh, and keeps the entities that were added since', () => {
    const scene = setup()
    settle(scene)
    resetWorld(scene.world)
    const own = Array.from({ length: 20 }, () => addEntity(scene.world))
    const terrain = addTerrain(scene.world, { shape: 4 })
    expect(getAllEntities(scene.world)).toEqual([...own, terrain])
    expect(heightAt(scene.world, terrain, 0, 0)).toBe(4)
  })
})

describe('chunks', () => {
  test('each has the three components, and valid data in onAdd and onRemove', () => {
    const scene = setup()
    const { world, terrain } = scene
    const counts = new Map([
      [onAdd, 0],
      [onRemove, 0],
    ])
    for (const hook of counts.keys()) {
      observe(world, hook(Chunk), (eid) => {
        expect(chunkMesh(world, eid).origin[0]).toBe(Chunk.read(world, eid).min[0])
        expect(TriplanarMaterial.read(world, eid).scale).toBe(0.25)
        counts.set(hook, counts.get(hook) + 1)
      })
    }
    settle(scene)
    const { length } = query(world, [Chunk, TriplanarMaterial, SlopeLayer])
    expect(length).toBeGreaterThan(100)
    expect(() => Chunk.write(world, chunkAt(world, terrain, 0, 0), {})).toThrow('read-only')
    removeEntity(world, terrain)
    expect([...counts.values()]).toEqual([length, length])
    expect(getAllEntities(world)).toEqual([scene.viewer])
  })

  test('a material change regenerates nothing; a shape change replaces every chunk in one pass', () => {
    const scene = setup({ shape: 1 }, undefined, { timeBudget: 0 })
    const { world, terrain } = scene
    settle(scene)
    let sets = 0
    observe(world, onSet(Chunk), () => sets++)
    setLayer(world, terrain, 'rock', { color: '#808080' })
    Terrain.write(world, terrain, { triplanar: { scale: 1 }, shape: 1 })
    settle(scene)
    expect(sets).toBe(0)

    Terrain.write(world, terrain, { shape: 2 })
    const tops = new Set()
    settle(scene, () => tops.add([...new Set(chunksOf(world).map(({ max }) => max[1]))].join()))
    expect([...tops]).toEqual(['1', '2'])
    expect(sets).toBe(chunksOf(world).length)
  })

  test('an override holds for the finer chunks in its square, outlasts unloading, and is cleared by null', () => {
    const scene = setup({ shape: 0 })
    const { world, terrain, viewer } = scene
    const outer = () => chunksOf(world).find(({ level, x, z }) => level === 1 && x === 0 && z === 0).eid
    const scaleAt = (x) => TriplanarMaterial.read(world, chunkAt(world, terrain, x, 5)).scale
    settle(scene)
    TriplanarMaterial.write(world, outer(), { scale: 7 })
    SlopeLayer.write(world, chunkAt(world, terrain, 5, 5), { layers: RED })
    for (const x of [1e5, 0]) {
      Viewer.write(world, viewer, { position: [x, 10, 0] })
      settle(scene)
    }
    TriplanarMaterial.write(world, terrain, { scale: 2, angle: 9 })
    expect([-5, 5, 40, 70].map(scaleAt)).toEqual([2, 7, 7, 2])
    expect(TriplanarMaterial.read(world, outer()).angle).toBe(9)
    expect(SlopeLayer.read(world, chunkAt(world, terrain, 5, 5)).layers).toMatchObject(RED)
    TriplanarMaterial.write(world, outer(), { scale: null })
    expect(scaleAt(5)).toBe(2)
  })

  test("a user's component can go on chunks, and a chunk that the game removes comes back", () => {
    const scene = setup()
    const { world, terrain } = scene
    const Owner = {}
    observe(world, onAdd(Chunk), (eid) => addComponent(world, eid, Owner))
    settle(scene)
    removeEntity(world, chunkAt(world, terrain, 0, 0))
    const squatter = addEntity(world)
    settle(scene)
    expect(hasComponent(world, chunkAt(world, terrain, 0, 0), Owner)).toBe(true)
    expect(hasComponent(world, squatter, Chunk)).toBe(false)
  })
})

describe('viewers', () => {
  test.each([
    [
      'columns',
      () => ({ x: new Float32Array(9), y: [], z: [] }),
      (store, eid, [x, y, z]) => ([store.x[eid], store.y[eid], store.z[eid]] = [x, y, z]),
    ],
    ['points', () => [], (store, eid, [x, y, z]) => (store[eid] = { x, y, z })],
    ['triples', () => [], (store, eid, position) => (store[eid] = position)],
  ])('follow a position store of %s', (_, create, put) => {
    const scene = setup({ shape: 0 })
    const { world, terrain, viewer } = scene
    const Position = create()
    const still = addViewer(world, { position: [1, 2, 3] })
    bindPosition(world, Position)
    addComponent(world, viewer, Position)
    put(Position, viewer, [9000, 5, -7000])
    settle(scene)
    expect([viewer, still].map((eid) => Viewer.read(world, eid).position)).toEqual([
      [9000, 5, -7000],
      [1, 2, 3],
    ])
    expect(Chunk.read(world, chunkAt(world, terrain, 9000, -7000)).level).toBe(0)
  })

  test('take their position from a view matrix, which must have an inverse', () => {
    const view = new Float32Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -4, -5, -6, 1])
    const { world, viewer } = setup({}, { view })
    expect(Viewer.read(world, viewer).position).toEqual([4, 5, 6])
    expect(() => Viewer.write(world, viewer, { view: new Float32Array(16) })).toThrow('has an inverse')
  })
})
