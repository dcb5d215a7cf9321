import { chunkAt, SlopeLayer, setLayer, surfaceAt, Terrain, TriplanarMaterial } from 'triplanar-terrain'
import { describe, expect, test } from 'vitest'
import { chunksOf, largestGap, mean } from '../helpers.js'
import {
  BLUE,
  colored,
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
  toSrgb,
  WHITE,
} from './stage.js'

const asPixel = (normal) => normal.map((value) => 127.5 + 127.5 * value)

// For each side that a height field can show: its shape, normal, the image's right and top, and the middle of a repeat.
const SIDES = [
  ['+Y', () => 0, [0, 1, 0], [1, 0, 0], [0, 0, -1], [2, 0, 2]],
  ['+X', (x) => -500 * x, [1, 0, 0], [0, 0, -1], [0, 1, 0], [0, 2, 2]],
  ['−X', (x) => 500 * x, [-1, 0, 0], [0, 0, 1], [0, 1, 0], [0, 2, 2]],
  ['+Z', (_, z) => -500 * z, [0, 0, 1], [1, 0, 0], [0, 1, 0], [2, 2, 0]],
  ['−Z', (_, z) => 500 * z, [0, 0, -1], [-1, 0, 0], [0, 1, 0], [2, 2, 0]],
]

describe.each(SIDES)('on the %s side', (_, shape, normal, right, up, middle) => {
  const viewer = facing(middle, 4, normal, 20)

  test('an image stands upright and unmirrored', () => {
    expect(quartersOf(stage({ shape, ...textured({ albedo: QUARTERS }) }, { viewer }).settled())).toEqual([
      RED,
      GREEN,
      BLUE,
      WHITE,
    ])
  })

  test('a normal map leans toward the right and the top of its image', () => {
    const { world, terrain, settled } = stage({ shape }, { viewer, debug: 'normals' })
    const cases = [
      [[204, 128, 230], 'up', right],
      [[128, 204, 230], 'up', up],
      [[128, 51, 230], 'down', up],
    ]
    for (const [texel, normalGreen, toward] of cases) {
      Terrain.write(world, terrain, textured({ normal: image(1, 1, () => texel), normalGreen }))
      expectColor(settled().at(), asPixel(normal.map((value, axis) => 0.8 * value + 0.6 * toward[axis])))
    }
  })
})

describe('the projection', () => {
  const viewer = facing([2, 0, 2], 4)

  test('follows scale, offset, angle and strength, by the next frame', () => {
    const { world, terrain, settled, frame } = stage(textured({ albedo: QUARTERS }), { viewer })
    const after = (patch) => {
      TriplanarMaterial.write(world, terrain, { scale: 0.25, offset: [0, 0, 0], angle: 0, ...patch })
      return quartersOf(frame())
    }
    settled()
    expect(after({ scale: 0.125 })).toEqual([RED, RED, RED, RED])
    expect(after({ offset: [0.5, 0, 0] })).toEqual([GREEN, RED, WHITE, BLUE])
    // A quarter turn about Y takes (x, z) to (z, −x).
    expect(after({ angle: 90 })).toEqual([BLUE, RED, WHITE, GREEN])
    expectColor(after({ strength: 0.5 })[3], [188, 188, 188])
  })

  test('turns normal maps with it', () => {
    const config = { ...textured({ normal: image(1, 1, () => [204, 128, 230]) }), triplanar: { angle: 90 } }
    expectColor(stage(config, { debug: 'normals' }).settled().at(), asPixel([0, 0.8, 0.6]))
  })

  test('weighs planes by the normal to the power of the sharpness', () => {
    const { world, terrain, settled } = stage(colored('#ffffff'), {
      debug: 'projections',
      viewer: facing([0, 0, 0], 1),
    })
    for (const [slopeX, slopeZ] of [
      [1, 1],
      [-0.5, 0],
      [0.39, -0.39],
      [2, 0.7],
    ]) {
      Terrain.write(world, terrain, { shape: (x, z) => slopeX * x + slopeZ * z })
      for (const sharpness of [1, 4, 32, 200, 1000]) {
        TriplanarMaterial.write(world, terrain, { sharpness })
        const powers = [slopeX, 1, slopeZ].map(
          (value) => (Math.abs(value) / Math.max(1, Math.abs(slopeX))) ** sharpness,
        )
        expectColor(
          settled().at(),
          powers.map((power) => (85 * power) / mean(powers)),
          0.05 * 255,
        )
      }
    }
  })

  test('is the same 10,000 km out, and wherever the origin is', () => {
    const shape = (x, z) => Math.abs(((((x + z) % 14) + 14) % 14) - 7) / 3
    const { settled } = stage(
      { shape, ...textured({ albedo: QUARTERS }, { scale: 1 / 7 }) },
      { viewer: { position: [0, 0, 0] } },
    )
    // Periods of the texture and of the levels that show.
    const [near, ...far] = [0, 896, 896 * 11160].map(
      (x) => settled({ position: [x + 0.25, 12, -x], target: [x + 5, 0, -x - 6] }).data,
    )
    for (const picture of far) expect(largestGap(picture, near)).toBeLessThanOrEqual(2)
  })
})

describe('colour', () => {
  test('sRGB passes through unlit, and blends and tints in linear light', () => {
    const { world, terrain, settled } = stage(textured({ albedo: image(3, 5, () => [128, 128, 128]) }))
    expectColor(settled().at(), [128, 128, 128], 1)
    setLayer(world, terrain, 'own', { color: '#ff8000' })
    expectColor(settled().at(), [128, toSrgb(0.21586 ** 2), 0], 1)
    SlopeLayer.write(world, terrain, {
      layers: [{ color: '#000000' }, { color: '#ffffff', altitude: { min: 0, blend: 10 } }],
    })
    expectColor(settled().at(), [188, 188, 188], 1)
  })

  test('far texels average, with no line where the image wraps', () => {
    const checks = image(64, 64, (x, y) => ((x + y) & 1 ? WHITE : [0, 0, 0]))
    const far = stage(textured({ albedo: checks }), { viewer: facing([0, 0, 0], 61) }).settled()
    for (const pixel of far.pixels()) expectColor(pixel, [188, 188, 188])
    // A wrong level at the wrap would show the mean, where the image is green on both sides.
    const rim = image(64, 64, (x) => (x < 16 || x >= 48 ? GREEN : RED))
    for (const x of [0, 1 / 64]) {
      for (const pixel of stage(textured({ albedo: rim }), { viewer: facing([x, 0, 0], 1) })
        .settled()
        .pixels())
        expect(pixel).toEqual(GREEN)
    }
  })
})

describe('layers', () => {
  const COLORS = ['#ff0000', '#00ff00', '#0000ff']

  test('a range is a smoothstep across its blend, or a hard edge', () => {
    const layers = (blend) => [{ color: '#000000' }, { color: '#ffffff', altitude: { min: -1, max: 2, blend } }]
    const { world, terrain, settled } = stage({ shape: (x) => x, layers: layers(2) })
    const smooth = (t) => (t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t))
    const xs = Array.from({ length: 64 }, (_, i) => (i + 0.5) / 8 - 4)
    const row = (picture) => xs.map((x) => picture.at(x / 8 + 0.5)[0])
    expectColor(
      row(settled()),
      xs.map((x) => toSrgb(smooth((x + 2) / 2) * (1 - smooth((x - 1) / 2)))),
    )
    SlopeLayer.write(world, terrain, { layers: layers(0) })
    expect(row(settled())).toEqual(xs.map((x) => (x > -1 && x < 2 ? 255 : 0)))
  })

  test('the eighth layer lies on top, and a slope bound of 0 is open', () => {
    const layers = [
      ...Array.from({ length: 7 }, () => ({ color: '#ff0000' })),
      { color: '#0000ff', slope: { min: 0, max: 20 } },
    ]
    expect(stage({ layers }).settled().at()).toEqual(BLUE)
  })

  test("surfaceAt's weights are the shader's, with every kind of rule and across biomes", () => {
    const layers = [
      { name: 'r', color: COLORS[0] },
      {
        name: 'g',
        color: COLORS[1],
        slope: { min: 25, blend: 30, ragged: 10 },
        patches: { size: 20, cover: 0.6, blend: 0.6 },
      },
      {
        name: 'b',
        color: COLORS[2],
        altitude: { min: 0, blend: 14, ragged: 6 },
        curvature: { min: 0, blend: 90, ragged: 20 },
      },
    ]
    const biomes = [
      { name: 'a', climate: { temperature: 0.3 } },
      { name: 'b', climate: { temperature: 0.7 }, layers: [layers[2], layers[1]] },
    ]
    const x = 3e6
    const config = {
      shape: { type: 'fbm', wavelength: 50, amplitude: 6, octaves: 2 },
      layers,
      biomes,
      biomeSize: 30,
      biomeBlend: 20,
    }
    const { world, terrain, settled } = stage(config, {
      viewer: facing([x, 0, 0], 32),
      gl: createGl(128),
      colorSpace: 'linear',
    })
    const picture = settled()
    const seen = new Set()
    for (let i = 0; i < 1024; i++) {
      const [u, v] = [i & 31, i >> 5].map((index) => (4 * index + 0.5) / 128)
      const { layers: weights, biome } = surfaceAt(world, terrain, x + 32 * (u - 0.5), 32 * (v - 0.5))
      expectColor(
        picture.at(u, v),
        [weights.r, weights.g, weights.b].map((weight) => 255 * weight),
        4,
      )
      for (const name in weights) if (weights[name] > 0.4) seen.add(name).add(`in ${biome}`)
    }
    expect(seen.size).toBe(5)
  })

  test('where more than eight layers meet, the eight heaviest show', () => {
    // Each layer takes a part of what is left from the top down, so the lower ones are faint. Those are blue.
    const listOf = (biome, color, min) =>
      Array.from({ length: 8 }, (_, i) => ({
        name: `${biome} ${i}`,
        color: i < 4 ? '#0000ff' : color,
        altitude: { min, blend: 100 },
      }))
    const biomes = [
      { name: 'a', layers: listOf('a', '#ff0000', 14) },
      { name: 'b', layers: listOf('b', '#00ff00', 17) },
    ]
    const { world, terrain, settled } = stage(
      { shape: 0, biomes, biomeBlend: 256, biomeAt: (x) => (x < 0 ? 'a' : 'b') },
      { viewer: facing([-16, 0, 0], 32), gl: createGl(128), colorSpace: 'linear' },
    )
    const picture = settled()
    let mostLeftOut = 0
    for (let i = 0; i < 128; i++) {
      const at = (i + 0.5) / 128
      const { layers } = surfaceAt(world, terrain, 32 * at - 32, 32 * (at - 0.5))
      const ranked = Object.entries(layers).sort((a, b) => b[1] - a[1])
      // Rounding decides a near tie for the last place.
      if (ranked[8]?.[1] > 0.85 * ranked[7][1]) continue
      const color = [0, 0, 0]
      for (const [name, weight] of ranked.slice(0, 8)) color[name[2] < 4 ? 2 : 'ab'.indexOf(name[0])] += weight
      const kept = color[0] + color[1] + color[2]
      expectColor(
        picture.at(at, at),
        color.map((weight) => (255 * weight) / kept),
        6,
      )
      mostLeftOut = Math.max(mostLeftOut, 1 - kept)
    }
    expect(mostLeftOut).toBeGreaterThan(0.1)
  })

  test('where layers meet, the higher texel wins', () => {
    const steps = image(64, 64, (x) => (x < 32 ? [0, 0, 0] : WHITE))
    const layers = [{ color: '#ff0000' }, { texture: 'own', color: '#0000ff', altitude: { min: 0 } }]
    const { world, terrain, settled } = stage(
      { textures: { own: { height: steps } }, layers },
      { viewer: facing([2, 0, 2], 4) },
    )
    // Half the range of heights is worth a factor of 2^(12 × heightBlend).
    const loser = 1 / (1 + 2 ** (12 * 0.6))
    expectColor(settled().at(0.25), [1 - loser, 0, loser].map(toSrgb))
    expectColor(settled().at(0.75), [loser, 0, 1 - loser].map(toSrgb))
    Terrain.write(world, terrain, { heightBlend: 0 })
    expectColor(settled().at(0.25), [188, 0, 188])
  })

  test('16 biomes of 8 layers from 32 textures are one draw', () => {
    const textures = Object.fromEntries(
      Array.from({ length: 32 }, (_, i) => [`t${i}`, { albedo: image(1 + i, 2, () => [8 * i, 0, 0]) }]),
    )
    const biomes = Array.from({ length: 16 }, (_, b) => ({
      name: `b${b}`,
      layers: Array.from({ length: 8 }, (_, i) => ({ texture: `t${(2 * b + i) % 32}` })),
    }))
    const biomeAt = (x, z) => `b${(Math.floor(x / 25) & 3) + 4 * (Math.floor(z / 25) & 3)}`
    const { settled, render } = stage(
      { textures, biomes, biomeAt, biomeBlend: 8 },
      { viewer: facing([50, 0, 50], 100) },
    )
    const picture = settled()
    for (let b = 0; b < 16; b++)
      expectColor(picture.at(((b & 3) + 0.5) / 4, ((b >> 2) + 0.5) / 4), [8 * ((2 * b + 7) % 32), 0, 0])
    expect(render.stats.drawCalls).toBe(1)
  })
})

describe('chunk overrides', () => {
  test("change that chunk's pixels by the next frame, in the same draw", () => {
    const { world, terrain, settled, frame, render } = stage(colored('#ffffff'))
    settled()
    SlopeLayer.write(world, chunkAt(world, terrain, 1, -1), colored('#00ff00'))
    TriplanarMaterial.write(world, chunkAt(world, terrain, -1, 1), { strength: 0 })
    expect(quartersOf(frame())).toEqual([WHITE, GREEN, [0, 0, 0], WHITE])
    expect(render.stats.drawCalls).toBe(1)
  })

  test('can differ on every active chunk', () => {
    const { world, settled, frame } = stage(
      { ...colored('#ffffff'), viewDistance: 2000 },
      { viewer: facing([0, 0, 0], 200) },
    )
    settled()
    const active = chunksOf(world).filter((chunk) => chunk.active)
    const colorOf = (i) => [i & 255, i >> 8, 99]
    for (const [i, { eid }] of active.entries())
      SlopeLayer.write(
        world,
        eid,
        colored(
          `#${colorOf(i)
            .map((byte) => byte.toString(16).padStart(2, '0'))
            .join('')}`,
        ),
      )
    // The second view draws enough materials to outgrow the uniform block.
    for (const width of [200, 2600]) {
      const { projection } = facing([0, 0, 0], 200)
      const picture = width === 200 ? frame() : settled({ projection: projection.with(0, 2 / width) })
      for (const [i, { min, max }] of active.entries()) {
        const [u, v] = [(min[0] + max[0]) / 2 / width + 0.5, (min[2] + max[2]) / 2 / 200 + 0.5]
        if (Math.min(u, v) > 0 && Math.max(u, v) < 1 && max[0] - min[0] > width / 32)
          expectColor(picture.at(u, v), colorOf(i), 1)
      }
    }
  })
})

describe('built-in textures', () => {
  test.each(['grass', 'rock', 'snow', 'sand', 'dirt', 'gravel', 'sandstone', 'ice', 'basalt'])(
    '%s has detail, and no seam where it repeats',
    (texture) => {
      const quality = { ...QUALITY, textureSize: 128, detile: false }
      const { render, settled } = stage(
        { layers: [{ texture }] },
        { viewer: facing([0, 0, 0], 4), gl: createGl(128), quality },
      )
      for (const debug of ['albedo', 'normals']) {
        render.configure({ debug })
        const { data } = settled()
        // The seam runs between the two middle columns, and between the two middle rows.
        for (const [across, along] of [
          [4, 512],
          [512, 4],
        ]) {
          const step = (line) =>
            mean(
              Array.from({ length: 128 }, (_, i) =>
                largestGap(...[0, 1].map((next) => data.subarray((line + next) * across + i * along).subarray(0, 3))),
              ),
            )
          const others = Array.from({ length: 127 }, (_, line) => line)
            .filter((line) => line !== 63)
            .map(step)
          expect(mean(others)).toBeGreaterThan(0.2)
          expect(step(63)).toBeLessThan(1.25 * Math.max(...others))
        }
      }
    },
  )

  test('detiling breaks the repeat', () => {
    const { render, settled } = stage({ layers: [{ texture: 'rock' }] })
    const shift = (detile) => {
      render.configure({ quality: { ...QUALITY, detile } })
      return largestGap(...[0, 20].map((x) => settled(facing([x, 0, 0], 8, undefined, 10)).data))
    }
    expect(shift(false)).toBeLessThanOrEqual(1)
    expect(shift(true)).toBeGreaterThan(20)
  })
})

test('each debug view shows what it names', () => {
  const { render, settled } = stage({ layers: [{ color: '#123456' }, { color: '#654321' }] })
  const views = { layers: GREEN, biomes: RED, projections: GREEN, levels: RED, normals: [128, 255, 128] }
  for (const [debug, color] of Object.entries(views)) {
    render.configure({ debug })
    expectColor(settled().at(), color, 1)
  }
  render.configure({ debug: 'wireframe' })
  // On a cell's diagonal, and off it.
  expect(settled().at(36 / 64, 35 / 64)[0]).toBeGreaterThan(2 * settled().at(34 / 64, 34 / 64)[0])
})
