import * as v from 'valibot'
import { refuse } from '../config/errors.ts'
import { choice, entity, flag, integer, number, numbers, object } from '../config/fields.ts'
import type { Pixels } from '../config/textures.ts'
import { validate } from '../config/validate.ts'

const DEBUG_VIEWS = ['albedo', 'normals', 'layers', 'biomes', 'projections', 'levels', 'wireframe'] as const

const qualityFields = object({
  /** The side of each texture, unless `textureBudget` forces it down. */
  textureSize: v.picklist([64, 128, 256, 512, 1024, 2048], 'use a power of two from 64 to 2048'),
  /** Megabytes for one terrain's textures. */
  textureBudget: number(1, 1e4),
  anisotropy: integer(1, 16),
  normalMaps: flag,
  specular: flag,
  /** Hides the repetition of built-in textures, and of those that ask for it. */
  detile: flag,
  scatter: flag,
  shadows: flag,
  /** Less sky light in hollows. */
  occlusion: flag,
  /** Multisampling, where the system creates the context. It cannot change later. */
  antialias: flag,
  /** The most device pixels for a CSS pixel, where the system sizes the canvas. */
  pixelRatio: number(0.1, 8),
  /** `false` fetches every plane with the GPU's own anisotropic filter. The shortcuts are measured against it. */
  shortcuts: flag,
})

export type Quality = v.InferOutput<typeof qualityFields>

const medium: Quality = {
  textureSize: 1024,
  textureBudget: 128,
  anisotropy: 8,
  normalMaps: true,
  specular: true,
  detile: true,
  scatter: true,
  shadows: true,
  occlusion: true,
  antialias: false,
  pixelRatio: 2,
  shortcuts: true,
}

const PRESETS = {
  low: {
    ...medium,
    textureSize: 512,
    textureBudget: 32,
    anisotropy: 2,
    specular: false,
    shadows: false,
    occlusion: false,
    pixelRatio: 1,
  },
  medium,
  high: {
    ...medium,
    textureSize: 2048,
    textureBudget: 384,
    anisotropy: 16,
    antialias: true,
    shortcuts: false,
    pixelRatio: 3,
  },
} satisfies Record<string, Quality>

const presetName = choice(['low', 'medium', 'high'])
const namedQuality = v.pipe(
  presetName,
  v.transform((name): Quality => PRESETS[name]),
)
const customQuality = v.pipe(
  object({ preset: v.optional(presetName, 'medium'), ...v.partial(qualityFields).entries }),
  v.transform(({ preset, ...changes }): Quality => ({ ...PRESETS[preset], ...changes })),
)

export type UniformValue = number | boolean | ArrayLike<number> | TexImageSource | Pixels

type Uniforms = Record<string, UniformValue | (() => UniformValue)>

export interface SurfaceHook {
  /** GLSL ES 3.00 that defines `void surface(inout Surface s)`. */
  glsl: string
  /** Read every frame. An image is uploaded again when another object takes its place. */
  uniforms?: Uniforms
}

const surfaceHook: v.GenericSchema<SurfaceHook> = object({
  glsl: v.string('use GLSL text that defines void surface(inout Surface s)'),
  // Wrapped, so that validation neither copies nor freezes what the user goes on changing.
  uniforms: v.optional(
    v.pipe(
      v.custom<Uniforms>((input) => typeof input === 'object' && input !== null, 'use an object'),
      v.transform((uniforms): Uniforms => Object.create(uniforms)),
    ),
  ),
})

const settingsFields = {
  /** By default, the world's first. */
  viewer: v.optional(v.nullable(entity), null),
  /** `[x, y, width, height]` in pixels from the bottom left. By default, the whole canvas or the host's viewport. */
  viewport: v.optional(v.nullable(numbers(4, number(-1e5, 1e5))), null),
  quality: v.optional(
    v.lazy((input) => (typeof input === 'object' ? customQuality : namedQuality)),
    'medium',
  ),
  debug: v.optional(v.nullable(choice(DEBUG_VIEWS)), null),
  /** By default, only where the system owns the canvas. */
  sky: v.optional(v.nullable(flag), null),
  /** `'linear'` also leaves tone mapping to the host. By default it is used in a framebuffer bound through `gl`. */
  colorSpace: v.optional(v.nullable(choice(['srgb', 'linear'])), null),
  surface: v.optional(v.nullable(surfaceHook), null),
}

export const settingsSchema = object(settingsFields)

export type RenderSettings = v.InferInput<typeof settingsSchema>
export type Settings = v.InferOutput<typeof settingsSchema>

/** What the terrain needs of a user's regl. */
interface HostRegl {
  _gl: WebGLRenderingContext | WebGL2RenderingContext
}

export interface Target {
  /** The system sizes and clears it, and draws the sky. */
  canvas?: HTMLCanvasElement | OffscreenCanvas
  /** The system draws into whatever is bound, and clears nothing. */
  gl?: WebGLRenderingContext | WebGL2RenderingContext
  regl?: HostRegl
}

/** `null`, which the DOM's own calls may give, passes the types and is refused when it comes. */
export type RenderOptions = { [Key in keyof Target]: Target[Key] | null } & RenderSettings

const having = (method: string, fix: string) => v.optional(v.custom((input) => method in Object(input), fix))

const optionsSchema = object({
  canvas: having('getContext', 'use a canvas element or an OffscreenCanvas'),
  gl: having('drawArrays', "use the result of canvas.getContext('webgl2')"),
  regl: having('_gl', 'use a regl instance'),
  ...settingsFields,
})

export function splitOptions(options: RenderOptions): [Target, Settings] {
  const { canvas, gl, regl, ...settings } = validate(optionsSchema, options, 'the render options')
  if ([canvas, gl, regl].filter(Boolean).length !== 1)
    refuse('the render options', options, 'give exactly one of canvas, gl and regl')
  return [{ canvas, gl, regl } as Target, settings]
}
