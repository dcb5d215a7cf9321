import type { BuiltInTexture, TextureSet } from '../config/textures.ts'
import { linearColor } from './color.ts'
import { type Gpu, Texture, UNITS } from './gpu.ts'
import type { Image } from './image-loader.ts'
import deriveRelief from './shaders/derive-relief.frag.glsl?raw'
import packMaps from './shaders/pack-maps.frag.glsl?raw'
import paintFrag from './shaders/paint.frag.glsl?raw'
import patterns from './shaders/patterns.glsl?raw'
import reliefEncoding from './shaders/relief-encoding.glsl?raw'

const painters = import.meta.glob<string>('./shaders/textures/*.glsl', {
  query: '?raw',
  import: 'default',
  eager: true,
})

/** One layer of the two texture arrays. */
interface Slot {
  albedo: Texture
  relief: Texture
  layer: number
}

export const MAPS = ['albedo', 'height', 'normal', 'roughness'] as const
type MapName = (typeof MAPS)[number]

function run(gpu: Gpu, key: string, parts: string[], size: number, uniforms: object = {}): void {
  const props = { ...uniforms, viewport: { x: 0, y: 0, width: size, height: size } }
  gpu.command(key, () => gpu.fullscreen([reliefEncoding, ...parts], {}, props))(props)
}

export function paintBuiltIn(gpu: Gpu, { albedo, relief, layer }: Slot, name: BuiltInTexture): void {
  const size = albedo.layout.width
  const layout = { format: gpu.gl.RGBA8, width: size, height: size, layers: 1, filter: 'nearest' } as const
  const heights = new Texture(gpu.gl, UNITS.firstSource, layout)
  gpu.drawInto([
    [albedo, layer],
    [heights, 0],
  ])
  run(gpu, `paint ${name}`, [patterns, painters[`./shaders/textures/${name}.glsl`], paintFrag], size, { zero: 0 })
  gpu.drawInto([[relief, layer]])
  run(gpu, 'derive relief', [deriveRelief], size)
  heights.dispose()
}

/** The mean colour of each built-in texture. */
const MEANS: Record<BuiltInTexture, string> = {
  grass: '#566533',
  rock: '#5d5c5a',
  snow: '#dde2e9',
  sand: '#b9a788',
  dirt: '#705e48',
  gravel: '#77736c',
  sandstone: '#a1704f',
  ice: '#9bb4c2',
  basalt: '#434042',
}

/** Stands in for a built-in texture until it is painted. */
export function fillWithMean(gpu: Gpu, { albedo, relief, layer }: Slot, name: BuiltInTexture): void {
  const level = 128 / 255
  gpu.drawInto([[albedo, layer]])
  gpu.regl.clear({ color: [...linearColor(MEANS[name]), level] })
  gpu.drawInto([[relief, layer]])
  gpu.regl.clear({ color: [level, level, 1, 1] })
}

const texel = (...data: number[]): Image => ({ width: 1, height: 1, data })
const GREY = texel(128, 128, 128, 255)
const WHITE = texel(255, 255, 255, 255)
const FLAT = texel(128, 128, 255, 255)

/** Resamples a user's maps into a slot. A map that is missing, still loading or broken is neutral. */
export function packImages(
  gpu: Gpu,
  { albedo, relief, layer }: Slot,
  set: TextureSet,
  images: Partial<Record<MapName, Image | null>>,
  onError: (map: MapName, cause: unknown) => void,
): void {
  const { gl } = gpu
  const formatOf = (map: MapName): GLenum => (map === 'albedo' ? gl.SRGB8_ALPHA8 : gl.RGBA8)
  const upload = (map: MapName, unit: number): Texture | undefined => {
    try {
      const image = images[map]
      return image ? gpu.upload(unit, image, formatOf(map)) : undefined
    } catch (cause) {
      onError(map, cause)
    }
  }
  const pack = (into: Texture, main: MapName, neutral: Image, extra: MapName): void => {
    const first = upload(main, UNITS.firstSource) ?? gpu.upload(UNITS.firstSource, neutral, formatOf(main))
    const separate = upload(extra, UNITS.secondSource)
    const second = separate ?? gpu.upload(UNITS.secondSource, WHITE, gl.RGBA8)
    const uniforms = {
      isAlbedo: main === 'albedo',
      hasSecond: Boolean(separate),
      green: set.normalGreen === 'up' ? 1 : -1,
    }
    gpu.drawInto([[into, layer]])
    run(gpu, 'pack maps', [packMaps], into.layout.width, uniforms)
    first.dispose()
    second.dispose()
  }
  pack(albedo, 'albedo', set.albedo ? GREY : WHITE, 'height')
  pack(relief, 'normal', FLAT, 'roughness')
}
