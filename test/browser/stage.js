import { removeEntity } from 'bitecs'
import { mat4 } from 'gl-matrix'
import { addEnvironment, createRenderSystem, TerrainSystem, Viewer } from 'triplanar-terrain'
import { expect, onTestFinished } from 'vitest'
import { largestGap, settle, setup } from '../helpers.js'

export const SIZE = 64
export const QUALITY = { textureSize: 64, shadows: false, occlusion: false, specular: false }
/** Light that leaves albedo as it is. */
export const PLAIN_LIGHT = {
  sun: { intensity: 0 },
  ambient: { color: '#ffffff' },
  fog: false,
  sky: false,
  toneMapping: 'none',
}

export const toSrgb = (linear) => 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055)
export const pause = () => new Promise((resolve) => setTimeout(resolve, 5))

export function createGl(width = SIZE, height = width, type = 'webgl2') {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const gl = canvas.getContext(type, { antialias: false, preserveDrawingBuffer: true })
  onTestFinished(() => gl.getExtension('WEBGL_lose_context')?.loseContext())
  return gl
}

/** What is bound. `at` takes shares of the width and height, from the top left. */
export function pictureOf(gl, width = gl.drawingBufferWidth, height = gl.drawingBufferHeight) {
  const data = new Uint8Array(4 * width * height)
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data)
  expect(gl.getError()).toBe(0)
  const pixel = (index) => [...data.subarray(4 * index, 4 * index + 3)]
  return {
    data,
    at: (x = 0.5, y = 0.5) => pixel((height - 1 - Math.floor(y * height)) * width + Math.floor(x * width)),
    pixels: () => Array.from({ length: width * height }, (_, index) => pixel(index)),
  }
}

/** An orthographic viewer that shows `width` metres around `target`, from along `normal`. */
export function facing(target, width, normal = [0, 1, 0], distance = 100) {
  const position = target.map((value, axis) => value + distance * normal[axis])
  return { position, target, projection: mat4.ortho([], -width / 2, width / 2, -width / 2, width / 2, 1, 2 * distance) }
}

/** A small world on a canvas of its own. It is flat, and shows 8 m of albedo from above, unless told otherwise. */
export function stage(
  config = {},
  { viewer = facing([0, 0, 0], 8), gl = createGl(), environment = PLAIN_LIGHT, options, target, ...settings } = {},
) {
  const scene = setup({ shape: 0, viewDistance: 100, ...config }, viewer, options)
  const { world } = scene
  const light = addEnvironment(world, environment)
  const render = createRenderSystem(world, {
    ...(target ?? { canvas: gl.canvas }),
    debug: 'albedo',
    quality: QUALITY,
    ...settings,
  })
  onTestFinished(() => removeEntity(world, scene.terrain))
  const frame = () => {
    render(TerrainSystem(world))
    return pictureOf(gl)
  }
  const settled = (values = {}) => {
    Viewer.write(world, scene.viewer, values)
    settle(scene)
    return frame()
  }
  return { ...scene, gl, light, render, frame, settled }
}

export function expectColor(actual, expected, tolerance = 2) {
  expect(largestGap(actual, expected), `${actual} against ${expected.map(Math.round)}`).toBeLessThanOrEqual(tolerance)
}

export const image = (width, height, texel) => ({
  width,
  height,
  data: Uint8Array.from(
    Array.from({ length: width * height }, (_, i) =>
      [...texel(i % width, Math.floor(i / width)), 255].slice(0, 4),
    ).flat(),
  ),
})

export const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
]
/** Red and green above, blue and white below. */
export const QUARTERS = image(64, 64, (x, y) => [RED, GREEN, BLUE, WHITE][(x >> 5) + 2 * (y >> 5)])
export const textured = (set, layer) => ({ textures: { own: set }, layers: [{ texture: 'own', ...layer }] })
export const colored = (color) => ({ layers: [{ color }] })
export const quartersOf = (picture) =>
  [
    [0.25, 0.25],
    [0.75, 0.25],
    [0.25, 0.75],
    [0.75, 0.75],
  ].map((place) => picture.at(...place))
