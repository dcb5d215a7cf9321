import * as v from 'valibot'
import { choice, type Frozen, flag, integer, object, record } from './fields.ts'
import { isPlainObject } from './validate.ts'

export const MAX_TEXTURES = 32

/** Generated on the GPU when a layer names them. */
export const BUILT_IN_TEXTURES = [
  'grass',
  'rock',
  'snow',
  'sand',
  'dirt',
  'gravel',
  'sandstone',
  'ice',
  'basalt',
] as const
export type BuiltInTexture = (typeof BUILT_IN_TEXTURES)[number]

/** RGBA bytes, top row first. */
export interface Pixels {
  width: number
  height: number
  data: ArrayLike<number>
}
export type ImageInput = string | TexImageSource | Pixels

/** The copy of each image, and of each copy itself, so that the renderer can tell when it has seen one before. */
const copies = new WeakMap<object, Pixels>()

const side = integer(1, 8192)
const bytes = v.custom<ArrayLike<number>>(
  (data) => data instanceof Uint8Array || data instanceof Uint8ClampedArray || Array.isArray(data),
  'use a Uint8Array of RGBA bytes',
)

const pixels = v.pipe(
  object({ width: side, height: side, data: bytes }),
  v.forward(
    v.check(
      ({ width, height, data }) => data.length === width * height * 4,
      ({ input }) => `it has ${input.data.length} bytes, but RGBA at this size needs ${input.width * input.height * 4}`,
    ),
    ['data'],
  ),
)

function copyOf(original: Pixels): Pixels {
  const copy = copies.get(original) ?? { ...original, data: new Uint8Array(original.data) }
  copies.set(original, copy).set(copy, copy)
  return copy
}

const IMAGE_FIX = 'use a URL, an image, a canvas, or { width, height, data }'
const url = v.pipe(
  v.string(IMAGE_FIX),
  v.nonEmpty(IMAGE_FIX),
  v.maxLength(1e8, 'use a URL of up to 100 million characters'),
)
const drawable = v.custom<TexImageSource>((input) => 'width' in Object(input), IMAGE_FIX)

export const image = v.lazy((input) => {
  if (typeof input !== 'object' || input === null) return url
  return isPlainObject(input)
    ? v.pipe(
        pixels,
        v.transform(() => copyOf(input as unknown as Pixels)),
      )
    : drawable
}) as v.GenericSchema<ImageInput>

const textureSet = object({
  /** sRGB. An alpha channel, if any, is the height. */
  albedo: v.optional(image),
  /** An alpha channel, if any, is the roughness. */
  normal: v.optional(image),
  roughness: v.optional(image),
  height: v.optional(image),
  normalGreen: v.optional(choice(['up', 'down']), 'up'),
  /** Shifts and rescales the image from place to place, so that no repetition shows. */
  detile: v.optional(flag, false),
})

export const textures = record(textureSet, 256, '{ albedo, normal }')

export type TextureSet = Frozen<v.InferOutput<typeof textureSet>>
