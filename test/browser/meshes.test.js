import { addComponent, addEntity, getAllEntities, removeEntity } from 'bitecs'
import { quat, vec3 } from 'gl-matrix'
import {
  addMesh,
  applyBrush,
  bindPosition,
  SlopeLayer,
  Terrain,
  TriplanarMaterial,
  TriplanarMesh,
  Viewer,
} from 'triplanar-terrain'
import { describe, expect, test } from 'vitest'
import { largestGap, setup } from '../helpers.js'
import {
  BLACK,
  BLUE,
  colored,
  createGl,
  expectColor,
  facing,
  GREEN,
  image,
  PLAIN_LIGHT,
  pause,
  QUALITY,
  QUARTERS,
  quartersOf,
  RED,
  stage,
  textured,
  WHITE,
} from './stage.js'

/** 8 m square, facing up. */
const SHEET = { positions: [-4, 0, -4, 4, 0, -4, -4, 0, 4, 4, 0, 4], indices: [0, 2, 1, 1, 2, 3] }
const LETTERED = { ...textured({ albedo: QUARTERS }), triplanar: { scale: 1 / 8, offset: [0.5, 0.5, 0.5] } }
const turn = (axis, degrees) => quat.setAxisAngle([], axis, (degrees * Math.PI) / 180)
const encoded = (normal) => [...vec3.normalize([], normal)].map((part) => 127.5 + 127.5 * part)

function groundless(settings) {
  const scene = stage({}, settings)
  removeEntity(scene.world, scene.terrain)
  return scene
}

describe('with no terrain', () => {
  test.each([[[0, 1, 0]], [[1, 0, 0]], [[-1, 0, 0]], [[0, 0, 1]], [[0, 0, -1]]])(
    'an image is upright and unmirrored from %j',
    (normal) => {
      const { world, frame } = groundless({ viewer: facing([0, 0, 0], 8, normal) })
      addMesh(world, SHEET, { ...LETTERED, rotation: quat.rotationTo([], [0, 1, 0], normal) })
      expect(quartersOf(frame())).toEqual([RED, GREEN, BLUE, WHITE])
    },
  )

  test('an image stays in the world, or turns and moves with the object', () => {
    const { world, viewer, frame } = groundless()
    const mesh = addMesh(world, SHEET, { ...LETTERED, rotation: turn([0, 1, 0], 180) })
    expect(quartersOf(frame())).toEqual([RED, GREEN, BLUE, WHITE])
    TriplanarMesh.write(world, mesh, { space: 'object', position: [9e6 + 3, 0, 1001] })
    Viewer.write(world, viewer, facing([9e6 + 3, 0, 1001], 8))
    expect(quartersOf(frame())).toEqual([WHITE, BLUE, GREEN, RED])
  })

  test.each([
    [
      [2, 1, 1],
      [-0.5, 1, 0],
    ],
    [
      [-2, 1, 1],
      [0.5, 1, 0],
    ],
    [
      [1, -1, 1],
      [1, 1, 0],
    ],
  ])('a scale of %j keeps the normal square to the surface', (scale, normal) => {
    const { world, frame } = groundless({ debug: 'normals' })
    const ramp = { ...SHEET, positions: [-4, -4, -4, 4, 4, -4, -4, -4, 4, 4, 4, 4] }
    const mesh = addMesh(world, ramp, { ...colored('#ffffff'), scale })
    expectColor(frame().at(), encoded(normal))
    TriplanarMesh.write(world, mesh, { space: 'object', rotation: turn([0, 1, 0], 90) })
    expectColor(frame().at(), encoded([0, 1, -normal[0]]))
  })

  test('layers are masked by vertex colour and by a box', () => {
    const { world, frame } = groundless()
    const layers = [{ color: '#000000' }, { name: 'moss', color: '#00ff00' }, { name: 'rust', color: '#ff0000' }]
    const masks = { moss: { color: 'g' }, rust: { min: [-9, -9, 0], max: [9, 9, 9], blend: 0 } }
    addMesh(world, { ...SHEET, colors: [1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0] }, { layers, masks })
    const picture = frame()
    expectColor(picture.at(0.5, 0.25), [0, 189, 0])
    expectColor(picture.at(0.99, 0.25), GREEN)
    expectColor(picture.at(0.5, 0.75), RED)
  })

  test('meshes that share geometry are one draw, whatever their materials', () => {
    const { world, frame, render } = groundless()
    const images = [RED, BLUE].map((color) => image(1, 1, () => color))
    const [west] = Array.from({ length: 300 }, (_, i) =>
      addMesh(
        world,
        { ...SHEET },
        {
          ...textured({ albedo: images[i % 2] }),
          triplanar: { scale: 1 + i },
          position: [4 * i - 2, 0, 0],
          scale: 0.5,
        },
      ),
    )
    const halves = () => [0.25, 0.75].map((x) => frame().at(x))
    expect([...halves(), render.stats.meshCalls]).toEqual([RED, BLUE, 1])
    SlopeLayer.write(world, west, colored('#ffffff'))
    TriplanarMaterial.write(world, west, { strength: 0.2158 })
    expectColor(halves()[0], [128, 128, 128])
    removeEntity(world, west)
    expect(halves()).toEqual([BLACK, BLUE])
  })

  test("it follows the game's position store, on the game's own entity", () => {
    const { world, frame } = groundless()
    const Position = { x: [], y: [], z: [] }
    const entity = addEntity(world)
    addComponent(world, entity, Position)
    bindPosition(world, Position)
    addMesh(world, SHEET, { ...colored('#ff0000'), entity })
    Position.y[entity] = Position.z[entity] = 0
    const seen = [0, 50].map((x) => {
      Position.x[entity] = x
      return frame().at()
    })
    expect(seen).toEqual([RED, BLACK])
  })

  test('arrays that are changed and added again give the new shape', () => {
    const { world, frame } = groundless()
    const geometry = { ...SHEET, positions: Float32Array.from(SHEET.positions) }
    removeEntity(world, addMesh(world, geometry))
    geometry.positions.set(SHEET.positions.map((metres) => metres / 10))
    addMesh(world, geometry, colored('#ff0000'))
    expect([frame().at(), frame().at(0.2)]).toEqual([RED, BLACK])
  })

  test('it comes back after the context is lost', async () => {
    const { world, frame, gl } = groundless()
    addMesh(world, SHEET, LETTERED)
    const before = frame().data
    const extension = gl.getExtension('WEBGL_lose_context')
    const event = (name) => new Promise((resolve) => gl.canvas.addEventListener(name, resolve))
    const [lost, restored] = [event('webglcontextlost'), event('webglcontextrestored')]
    extension.loseContext()
    await lost.then(pause)
    extension.restoreContext()
    await restored
    gl.getError()
    expect(largestGap(frame().data, before)).toBe(0)
  })
})

describe('on a terrain', () => {
  test("a mesh's own layers leave the ground as it is, in still frames too", () => {
    const layers = [{ texture: 'grass' }, { texture: 'rock', patches: { size: 2, blend: 1 } }]
    const { world, settled, frame } = stage({ layers, heightBlend: 0 })
    const bare = settled()
    addMesh(world, SHEET, { ...colored('#ff0000'), position: [50, 0, 0] })
    for (let i = 0; i < 3; i++) expect(largestGap(frame().data, bare.data)).toBe(0)
  })

  const BIOMES = {
    biomes: [
      { name: 'west', layers: [{ texture: 'grass' }] },
      { name: 'east', layers: [{ texture: 'sand' }] },
    ],
    biomeAt: (x) => (x < 1000 ? 'west' : 'east'),
    biomeBlend: 8,
    layers: [{ texture: 'snow' }],
  }

  test.each([2, 100, 900])(
    'from %s m, a sheet with its layers, biomes and paint cannot be told from the ground',
    (distance) => {
      const viewer = { position: [1000, distance, 0], target: [1000, 0, 0] }
      const { world, terrain, settled, render } = stage(
        { ...BIOMES, viewDistance: 4000 },
        { viewer, debug: null, environment: {} },
      )
      applyBrush(world, terrain, { tool: 'paint', center: [1020, 0, 0], radius: 30, layer: 'snow' })
      const bare = settled().data
      addMesh(world, SHEET, { terrain, position: [1000, distance / 2000, 0], scale: distance / 12 })
      const covered = settled().data
      expect(render.stats.meshCalls).toBe(1)
      expect(covered.reduce((sum, value, i) => sum + Math.abs(value - bare[i]), 0) / bare.length).toBeLessThan(1)
    },
  )

  test('a wall takes the layer of its slope, and that of the ground at its foot', () => {
    const layers = [{ color: '#00ff00' }, { color: '#0000ff', slope: { min: 45 } }]
    const { world, terrain, settled, frame } = stage({ layers }, { viewer: facing([0, 4, 0], 8, [0, 0, 1], 20) })
    const wall = addMesh(world, SHEET, { position: [0, 4, 0], rotation: turn([1, 0, 0], 90) })
    TriplanarMesh.write(world, wall, { terrain })
    expect([0.5, 0.99].map((y) => settled().at(0.5, y))).toEqual([BLUE, GREEN])
    Terrain.write(world, terrain, colored('#ff0000'))
    expect(frame().at()).toEqual(RED)
    removeEntity(world, terrain)
    expect(frame().at()).not.toEqual(RED)
    expect(TriplanarMesh.read(world, wall).terrain).toBe(null)
  })

  test("it lies in the land's shadow", () => {
    const environment = {
      ...PLAIN_LIGHT,
      sun: { azimuth: 90, elevation: 20, color: '#ffffff' },
      ambient: { intensity: 0 },
    }
    const { world, settled } = stage(
      { shape: (x) => Math.max(0, 200 - Math.abs(x - 300)), viewDistance: 2000, ...colored('#0000ff') },
      { debug: null, environment, gl: createGl(), quality: { ...QUALITY, shadows: true } },
    )
    const reds = [0, -700].map((x) => {
      addMesh(world, SHEET, { ...colored('#ff0000'), position: [x, 1, 0] })
      return settled(facing([x, 0, 0], 8)).at()[0]
    })
    expectColor(reds, [0, 158], 3)
  })
})

test.each([
  [{ ...SHEET, indices: [0, 1, 4] }, {}, /indices\[2\] is 4/],
  [{ positions: [0, 0, 0, 1, Number.NaN, 0, 0, 0, 1] }, {}, /positions\[4\]/],
  [{ ...SHEET, normals: [0, 1, 0] }, {}, /normals.*12/],
  [SHEET, { layers: [{ texture: 'moss' }] }, /layers\[0\].texture/],
  [SHEET, { rotation: [0, 0, 0, 0] }, /rotation/],
  [SHEET, { masks: { mos: {} } }, /masks.*grass/],
  [
    SHEET,
    { textures: Object.fromEntries(Array.from({ length: 24 }, (_, i) => [i, { albedo: `${i}.png` }])) },
    /textures is 24/,
  ],
  [SHEET, { terrain: 999 }, /999 has no Terrain/],
])('bad input %# is refused, and adds nothing', (geometry, options, message) => {
  const { world } = setup()
  const before = getAllEntities(world)
  expect(() => addMesh(world, geometry, options)).toThrow(message)
  expect(getAllEntities(world)).toEqual(before)
})

test('a layer with an unknown texture is refused on a mesh, and degenerate triangles are harmless', () => {
  const { world, frame } = groundless({ debug: null })
  const mesh = addMesh(
    world,
    { positions: [...SHEET.positions, 1, 1, 1], indices: [...SHEET.indices, 4, 4, 4, 0, 0, 1] },
    colored('#ff0000'),
  )
  expect(() => SlopeLayer.write(world, mesh, { layers: [{ texture: 'moss' }] })).toThrow('moss')
  expect(new Set(frame().pixels().map(String))).toEqual(new Set([String(RED)]))
})
