import { removeEntity } from 'bitecs'
import createREGL from 'regl'
import { addMesh, applyBrush } from 'triplanar-terrain'
import { expect, test, vi } from 'vitest'
import {
  colored,
  createGl,
  expectColor,
  facing,
  image,
  pictureOf,
  QUARTERS,
  RED,
  stage,
  textured,
  WHITE,
} from './stage.js'

/** Shows only meshes: the ground is far below. */
const SUNK = { shape: -1000 }
const OCTANTS = Array.from({ length: 8 }, (_, i) => [1, 2, 4].map((bit) => (i & bit ? -1 : 1) / Math.sqrt(3)))

/** A face in each octant, with normals of the given length. */
function octahedron(length) {
  const faces = OCTANTS.map((normal) => {
    const corners = [0, 1, 2].map((corner) => normal.map((part, axis) => (axis === corner ? 9 * part : 0)))
    return normal[0] * normal[1] * normal[2] > 0 ? corners : corners.reverse()
  })
  return {
    positions: faces.flat(2),
    normals: OCTANTS.flatMap((normal) => [normal, normal, normal].flat()).map((part) => length * part),
  }
}

test.each([
  ['albedo', () => WHITE],
  ['projections', () => [85, 85, 85]],
  ['normals', (normal) => normal.map((part) => 127.5 + 127.5 * part)],
])('%s are right in all eight octants, at any sharpness and length of normal', (debug, expected) => {
  const { world, settled } = stage(SUNK, { debug, gl: createGl(8) })
  const material = textured({ albedo: image(1, 1, () => WHITE), normal: image(1, 1, () => [128, 128, 255]) })
  for (const [sharpness, length] of [
    [1, 0.5],
    [200, 1],
    [1000, 2],
  ]) {
    const mesh = addMesh(world, octahedron(length), { ...material, triplanar: { sharpness } })
    for (const normal of OCTANTS) expectColor(settled(facing([0, 0, 0], 1, normal, 20)).at(), expected(normal))
    removeEntity(world, mesh)
  }
})

test('an underside takes only the Y projection, and its image is not mirrored', () => {
  const { world, settled, render, frame } = stage(SUNK, {
    viewer: facing([2, 0, 2], 4, [0, -1, 0], 20),
    gl: createGl(8),
  })
  addMesh(world, { positions: [-20, 0, -20, 40, 0, -20, -20, 0, 40] }, textured({ albedo: QUARTERS }))
  const { at } = settled()
  const clockwise = [at(0.25, 0.25), at(0.75, 0.25), at(0.75, 0.75), at(0.25, 0.75)].join(' ')
  expect(`${clockwise} ${clockwise}`).toContain('255,0,0 0,255,0 255,255,255 0,0,255')
  render.configure({ debug: 'projections' })
  expectColor(frame().at(), [0, 255, 0])
})

test('the last triangle of a mesh with more than 65,536 vertices is drawn in its place', () => {
  const count = 257 * 257
  const positions = new Float32Array(3 * count)
  positions.set([-9, 1, -9, -9, 1, 20, 20, 1, -9], 3 * (count - 3))
  const { world, settled } = stage(colored('#ffffff'), { gl: createGl(8) })
  addMesh(world, { positions, indices: [count - 3, count - 2, count - 1] }, colored('#ff0000'))
  expect(settled().at()).toEqual(RED)
})

test('ground where no layer has any cover shows the first', () => {
  const layers = ['#ff0000', '#0000ff'].map((color) => ({ color, altitude: { min: 500 } }))
  expect(
    stage({ layers }, { gl: createGl(8) })
      .settled()
      .at(),
  ).toEqual(RED)
})

test('an image whose side is no power of two repeats', () => {
  const data = new Uint8Array(new Uint32Array(1e6).map((_, i) => (i % 1000 < 500 ? 0xff0000ff : 0xffffffff)).buffer)
  const { at } = stage(textured({ albedo: { width: 1000, height: 1000, data } })).settled()
  expect([1, 3, 5, 7].map((eighth) => at(eighth / 8))).toEqual([RED, WHITE, RED, WHITE])
})

test('a peak that a stroke raises shows when the ground around it is out of view', () => {
  const viewer = { position: [5, 80, 60], target: [5, 80, 7], fov: 1 }
  const { world, terrain, settled, frame } = stage(colored('#ffffff'), { viewer, gl: createGl(8) })
  expect(settled().at()).not.toEqual(WHITE)
  applyBrush(world, terrain, { tool: 'raise', center: [5, 0, 7], radius: 3, amount: 500 })
  expect(frame().at()).toEqual(WHITE)
})

test("every shader is high precision, and reads layers' textures with no implicit derivative", () => {
  const gl = createGl(4)
  const sent = vi.spyOn(gl, 'shaderSource').mock
  stage({}, { gl, debug: null, quality: { textureSize: 64 } }).frame()
  const sources = sent.calls.map(([, source]) => source)
  expect(sources.filter((source) => /texture(Lod|Grad)\(albedoMaps/.test(source))).not.toEqual([])
  for (const source of sources) {
    expect(source).toMatch(/precision highp float/)
    expect(source).not.toMatch(/\b(mediump|lowp)\b|\btexture\((albedo|relief)Maps/)
  }
})

test("a host's regl draws on after the terrain's buffers are freed", () => {
  const gl = createGl(8)
  const regl = createREGL({ gl })
  const drawTriangle = regl({
    vert: 'attribute vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }',
    frag: 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }',
    attributes: { corner: [-1, -1, 3, -1, -1, 3] },
    count: 3,
    depth: { enable: false },
  })
  const { world, terrain, settled, render } = stage(colored('#ffffff'), { gl, target: { regl } })
  drawTriangle()
  expect(settled().at()).toEqual(WHITE)
  for (const free of [() => removeEntity(world, terrain), render.dispose]) {
    regl.clear({ color: [0, 0, 0, 1] })
    free()
    drawTriangle()
    expect(pictureOf(gl).at()).toEqual(RED)
  }
})
