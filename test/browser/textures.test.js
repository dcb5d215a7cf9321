import { encode } from 'fast-png'
import { Terrain } from 'triplanar-terrain'
import { expect, test, vi } from 'vitest'
import {
  BLUE,
  createGl,
  expectColor,
  facing,
  GREEN,
  image,
  QUALITY,
  QUARTERS,
  quartersOf,
  RED,
  stage,
  textured,
  WHITE,
} from './stage.js'

const viewer = facing([2, 0, 2], 4)
const urlOf = (pixels) => URL.createObjectURL(new Blob([encode(pixels)], { type: 'image/png' }))

async function loaded({ settled, frame, render }) {
  settled()
  await vi.waitUntil(() => frame() && render.stats.loadingTextures === 0, 20000)
  return frame()
}

const imageData = () => new ImageData(new Uint8ClampedArray(QUARTERS.data), 64)

test.each([
  ['a URL', () => urlOf(QUARTERS)],
  ['an image that is still loading', () => Object.assign(new Image(), { src: urlOf(QUARTERS) })],
  ['an ImageBitmap', () => createImageBitmap(imageData())],
  ['ImageData', imageData],
  ['1000 × 600 pixels', () => image(1000, 600, (x, y) => [RED, GREEN, BLUE, WHITE][(x >= 500) + 2 * (y >= 300)])],
])('a texture loads from %s', async (_, source) => {
  expect(quartersOf(await loaded(stage(textured({ albedo: await source() }), { viewer })))).toEqual([
    RED,
    GREEN,
    BLUE,
    WHITE,
  ])
})

test('alpha is data, and leaves the colour alone', async () => {
  expectColor(
    (await loaded(stage(textured({ albedo: urlOf(image(4, 4, () => [84, 84, 83, 0])) })))).at(),
    [84, 84, 83],
    0,
  )
})

test('roughness comes from its own map or from the alpha of the normal map, and is linear', async () => {
  const surface = { glsl: 'void surface(inout Surface s) { s.albedo = vec3(s.roughness); }' }
  for (const set of [
    { roughness: image(2, 2, () => [128, 128, 128]) },
    { normal: urlOf(image(2, 2, () => [128, 128, 255, 128])) },
  ]) {
    expectColor((await loaded(stage(textured(set), { surface, colorSpace: 'linear' }))).at(), [128, 128, 128], 1)
  }
})

test('a texture that fails is reported once with its URL, while the rest draws', async () => {
  const broken = URL.createObjectURL(new Blob(['not an image']))
  const scene = stage(textured({ albedo: QUARTERS, normal: broken }), { viewer })
  expect(quartersOf(await loaded(scene))).toEqual([RED, GREEN, BLUE, WHITE])
  expect(scene.errors.map(({ message }) => message.includes(`"own" could not use ${broken}`))).toEqual([true])
})

test('a texture can be replaced while running', () => {
  const { world, terrain, settled, frame } = stage(textured({ albedo: image(1, 1, () => RED) }))
  expect(settled().at()).toEqual(RED)
  Terrain.write(world, terrain, { textures: { own: { albedo: image(1, 1, () => BLUE) } } })
  expect(frame().at()).toEqual(BLUE)
})

test('textures shrink to fit the budget', () => {
  const { render, settled } = stage(textured({ albedo: QUARTERS }), {
    gl: createGl(4),
    quality: { ...QUALITY, textureSize: 2048, textureBudget: 3 },
  })
  settled()
  expect(render.stats.textureBytes).toBe(Math.ceil((512 * 512 * 8 * 4) / 3))
})
