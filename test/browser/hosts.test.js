import { createWorld, removeEntity } from 'bitecs'
import { mat4 } from 'gl-matrix'
import createREGL from 'regl'
import * as THREE from 'three'
import { addTerrain, addViewer, createRenderSystem, Viewer } from 'triplanar-terrain'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { settle } from '../helpers.js'
import {
  BLACK,
  BLUE,
  colored,
  createGl,
  expectColor,
  facing,
  GREEN,
  image,
  pictureOf,
  QUALITY,
  QUARTERS,
  quartersOf,
  RED,
  SIZE,
  stage,
  textured,
  WHITE,
} from './stage.js'

const GREY = [128, 128, 128]
/** Ground that rises to the east: it hides the east half of a level sheet at height 0, which hides its west half. */
const SLOPE = { shape: (x) => x, ...colored('#808080') }
const halves = (picture) => [picture.at(0.3), picture.at(0.7)]

describe('three.js', () => {
  function threeStage(config) {
    const gl = createGl()
    const renderer = new THREE.WebGLRenderer({ canvas: gl.canvas, context: gl })
    const camera = new THREE.PerspectiveCamera(40, 1, 1, 100)
    camera.position.set(0, 20, 0)
    camera.rotation.x = -Math.PI / 2
    camera.updateMatrixWorld()
    const map = new THREE.DataTexture(new Uint8Array([255, 0, 0, 255]), 1, 1)
    map.needsUpdate = true
    const scene = new THREE.Scene().add(
      new THREE.Mesh(new THREE.PlaneGeometry(9, 9).rotateX(-Math.PI / 2), new THREE.MeshBasicMaterial({ map })),
    )
    const viewer = { view: camera.matrixWorldInverse.elements, projection: camera.projectionMatrix.elements }
    const terrain = stage(config, { gl, target: { gl }, viewer })
    settle(terrain)
    const drawTerrain = () => {
      terrain.render(terrain.world)
      renderer.resetState()
    }
    return { ...terrain, renderer, drawTerrain, drawScene: () => renderer.render(scene, camera) }
  }

  test('shares depth whichever draws first, frame after frame', () => {
    const { gl, renderer, drawTerrain, drawScene } = threeStage(SLOPE)
    renderer.autoClear = false
    for (const order of [
      [drawScene, drawTerrain],
      [drawTerrain, drawScene],
      [drawScene, drawTerrain],
    ]) {
      renderer.clear()
      for (const draw of order) draw()
      expect(halves(pictureOf(gl))).toEqual([RED, GREY])
    }
  })

  test.each([
    ['a linear', {}, 55],
    ['an sRGB', { colorSpace: THREE.SRGBColorSpace }, 128],
  ])('draws into %s render target as three.js would, and leaves the screen alone', (_, options, stored) => {
    const { gl, renderer, drawTerrain, drawScene } = threeStage(SLOPE)
    const target = new THREE.WebGLRenderTarget(32, 32, options)
    renderer.setRenderTarget(target)
    drawScene()
    drawTerrain()
    expect(pictureOf(gl).at(0.7)).toEqual(BLACK)
    renderer.setRenderTarget(target)
    const [west, east] = halves(pictureOf(gl, 32, 32))
    expect(west).toEqual(RED)
    expectColor(east, [stored, stored, stored], 1)
  })

  test("is not upset by the host's upload settings, and leaves its drawing whole when removed", () => {
    const { gl, world, terrain, render, drawTerrain, drawScene } = threeStage({
      shape: 1,
      ...textured({ albedo: QUARTERS }, { scale: 1 / 16 }),
      triplanar: { offset: [0.5, 0, 0.5] },
    })
    drawScene()
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true)
    drawTerrain()
    expect(quartersOf(pictureOf(gl))).toEqual([RED, GREEN, BLUE, WHITE])
    drawScene()
    removeEntity(world, terrain)
    render.dispose()
    drawScene()
    expect(halves(pictureOf(gl))).toEqual([RED, RED])
  })
})

describe('regl', () => {
  function reglStage() {
    const gl = createGl()
    const regl = createREGL({ gl })
    const viewer = facing([0, 0, 0], 8)
    const drawSheet = regl({
      vert: 'attribute vec2 corner; uniform mat4 projection; void main() { gl_Position = projection * vec4(corner, -100, 1); }',
      frag: 'uniform sampler2D map; void main() { gl_FragColor = texture2D(map, vec2(0)); }',
      attributes: {
        corner: [
          [-9, -9],
          [-9, 30],
          [30, -9],
        ],
      },
      uniforms: { projection: viewer.projection, map: regl.texture([[[255, 0, 0, 255]]]) },
      count: 3,
    })
    const terrain = stage(SLOPE, { gl, target: { regl }, viewer })
    settle(terrain)
    return { gl, regl, drawSheet, drawTerrain: () => terrain.render(terrain.world) }
  }

  test('shares depth whichever draws first, on screen and in a framebuffer', () => {
    const { gl, regl, drawSheet, drawTerrain } = reglStage()
    for (const framebuffer of [null, regl.framebuffer(32)]) {
      for (const order of [
        [drawSheet, drawTerrain],
        [drawTerrain, drawSheet],
      ]) {
        regl({ framebuffer })(({ framebufferWidth: size }) => {
          regl.clear({ color: [0, 0, 1, 1], depth: 1 })
          for (const draw of order) draw()
          expect(halves(pictureOf(gl, size, size))).toEqual([RED, GREY])
        })
      }
    }
  })

  test("keeps to the host's viewport, and clears nothing", () => {
    const { gl, regl, drawTerrain } = reglStage()
    regl.clear({ color: [0, 0, 1, 1], depth: 1 })
    regl({ viewport: { x: SIZE / 2, y: 0, width: SIZE / 2, height: SIZE } })(drawTerrain)
    expect(halves(pictureOf(gl))).toEqual([BLUE, GREY])
  })
})

describe('setup', () => {
  test('WebGL1 and a missing WebGL2 get errors with the fix', () => {
    const gl = createGl(4, 4, 'webgl')
    const create = (options) => () => createRenderSystem(createWorld(), options)
    expect(create({ regl: createREGL({ gl }) })).toThrow("use createREGL({ gl: canvas.getContext('webgl2') })")
    expect(create({ gl })).toThrow('gl is a WebGL1 context')
    expect(create({ canvas: gl.canvas })).toThrow('use a browser with WebGL2')
    expect(create({})).toThrow('exactly one of canvas, gl and regl')
    expect(create({ canvas: null })).toThrow('canvas is null')
    expect(create({ gl: createGl(), quality: 'ultra' })).toThrow('quality is "ultra"; use one of "low"')
    expect(create({ gl: createGl(), viewer: 5 })).toThrow('entity 5 has no Viewer')
  })

  test('split screen: two viewers, and two terrains that share depth', () => {
    const gl = createGl(128, 64)
    const { world, render, settled, frame } = stage(colored('#ff0000'), { gl, viewport: [0, 0, 64, 64] })
    const other = addTerrain(
      world,
      { shape: (x) => x - 5000, viewDistance: 100, ...colored('#00ff00') },
      { timeBudget: 1000 },
    )
    const second = createRenderSystem(world, {
      canvas: gl.canvas,
      viewer: addViewer(world, facing([5000, 0, 0], 8)),
      viewport: [64, 0, 64, 64],
      debug: 'albedo',
    })
    settled()
    settle({ world, terrain: other })
    second(world)
    const picture = frame()
    expect([0.1, 0.4, 0.6, 0.9].map((x) => picture.at(x))).toEqual([RED, RED, RED, GREEN])
    expect([render.stats.drawCalls, second.stats.drawCalls]).toEqual([1, 2])
  })

  test.each([
    ['with', 'width: 50px; height: 30px'],
    ['without', ''],
  ])('a canvas %s a CSS size follows the pixel ratio, and stays that size', (_, style) => {
    const gl = createGl(50, 30)
    gl.canvas.style = style
    document.body.append(gl.canvas)
    vi.stubGlobal('devicePixelRatio', 2)
    onTestFinished(() => vi.unstubAllGlobals())
    const { settled, frame } = stage(colored('#00ff00'), { gl })
    settled()
    expect(frame().at(0.99, 0.01)).toEqual(GREEN)
    expect([gl.canvas.width, gl.canvas.height, gl.canvas.clientWidth]).toEqual([100, 60, 50])
    gl.canvas.style.width = '20px'
    frame()
    expect(gl.canvas.width).toBe(40)
    gl.canvas.remove()
  })

  test('everything runs in a worker, on an OffscreenCanvas', async () => {
    const worker = new Worker(new URL('./offscreen-worker.js', import.meta.url), { type: 'module' })
    onTestFinished(() => worker.terminate())
    const { data } = await new Promise((resolve, reject) =>
      Object.assign(worker, { onmessage: resolve, onerror: reject }),
    )
    expect(data).toEqual([0x20, 0x40, 0x80, 255])
  })

  test("a host's float32 view is steady 10,000 km out", () => {
    const { world, viewer, settled } = stage(textured({ albedo: QUARTERS }))
    const position = [1e7 + 2.25, 50, 2]
    Viewer.write(world, viewer, {
      position,
      view: mat4.lookAt(mat4.create(), position, [position[0], 0, 2], [0, 0, -1]),
    })
    // The edge from red to green is at 1e7 + 2, two pixels left of the middle.
    expect([29, 30].map((column) => settled().at(column / 64, 0.4)[1] > 128)).toEqual([false, true])
  })
})

describe('a surface function', () => {
  test('changes the surface with live uniforms and images', () => {
    const uniforms = { radius: 1, center: () => [-2, -2], seen: image(1, 1, () => GREEN) }
    const glsl = `uniform float radius; uniform vec2 center; uniform sampler2D seen;
      void surface(inout Surface s) { if (distance(s.position.xz, center) < radius) s.albedo = textureLod(seen, vec2(0), 0.).rgb; }`
    const { settled } = stage(colored('#ffffff'), { surface: { glsl, uniforms } })
    expect(quartersOf(settled())).toEqual([GREEN, WHITE, WHITE, WHITE])
    Object.assign(uniforms, { radius: 5, seen: image(1, 1, () => BLUE) })
    expect(quartersOf(settled())).toEqual([BLUE, BLUE, BLUE, WHITE])
  })

  test("that does not compile is refused with the user's line, and the terrain draws on", () => {
    const { render, settled } = stage(colored('#ffffff'), { quality: QUALITY })
    const configure = (glsl) => () => render.configure({ surface: { glsl } })
    expect(configure('void surface(inout Surface s) {\n\n  s.albedo = pink;\n}')).toThrow(
      /line 3: .*pink[\s\S]*s.albedo = pink;/,
    )
    expect(configure('void other() {}')).toThrow('must define void surface')
    expect(configure('uniform float glow; void surface(inout Surface s) {}')).toThrow(
      'surface.uniforms.glow is missing',
    )
    expect(settled().at()).toEqual(WHITE)
  })

  test("may use any name that the terrain's own shader has", () => {
    const glsl = `uniform vec3 origin; const float PI2 = 2.; float specular(float x) { return x; } struct Ground { float morph; };
      void surface(inout Surface s) { s.albedo = origin * specular(Ground(1.).morph); }`
    expect(
      stage(colored('#ffffff'), { surface: { glsl, uniforms: { origin: [0, 0, 1] } } })
        .settled()
        .at(),
    ).toEqual(BLUE)
  })
})
