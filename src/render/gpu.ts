import type { DrawCommand, DrawConfig, Regl, VertexArrayObject } from 'regl'
import { TerrainError } from '../config/errors.ts'
import type { Pixels } from '../config/textures.ts'
import { NOISE_SIDE, noiseImage } from '../land/rule-noise.ts'
import { createReglOn } from './regl-webgl2.ts'
import { type Defines, shaderSource } from './shader-source.ts'
import fullscreenVert from './shaders/fullscreen.vert.glsl?raw'

/** The texture unit of each sampler, by its name in GLSL. */
export const UNITS = {
  heightAtlas: 0,
  surfaceAtlas: 1,
  weightAtlas: 2,
  lightAtlas: 3,
  albedoMaps: 4,
  reliefMaps: 5,
  noiseMap: 6,
  materialTexture: 7,
  firstSource: 8,
  secondSource: 9,
  nearShadowMap: 10,
  farShadowMap: 11,
  instancePool: 12,
  holeMask: 13,
} as const
export const FIRST_USER_UNIT = 14
export const USER_UNITS = 4

interface TextureLayout {
  format: GLenum
  width: number
  height: number
  /** Makes it an array texture. */
  layers?: number
  filter: 'nearest' | 'linear' | 'mipmap'
}

/** A repeating texture of fixed size that knows its unit. */
export class Texture {
  readonly handle: WebGLTexture
  readonly target: GLenum

  constructor(
    readonly gl: WebGL2RenderingContext,
    readonly unit: number,
    readonly layout: TextureLayout,
  ) {
    const { format, width, height, layers, filter } = layout
    const levels = filter === 'mipmap' ? Math.floor(Math.log2(Math.max(width, height))) + 1 : 1
    const magnify = filter === 'nearest' ? gl.NEAREST : gl.LINEAR
    this.handle = gl.createTexture()
    this.target = layers ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D
    this.bind()
    if (layers) gl.texStorage3D(this.target, levels, format, width, height, layers)
    else gl.texStorage2D(this.target, levels, format, width, height)
    gl.texParameteri(this.target, gl.TEXTURE_MAG_FILTER, magnify)
    gl.texParameteri(this.target, gl.TEXTURE_MIN_FILTER, filter === 'mipmap' ? gl.LINEAR_MIPMAP_LINEAR : magnify)
  }

  bind(): void {
    this.gl.activeTexture(this.gl.TEXTURE0 + this.unit)
    this.gl.bindTexture(this.target, this.handle)
  }

  generateMipmap(): void {
    this.bind()
    this.gl.generateMipmap(this.target)
  }

  dispose(): void {
    this.gl.deleteTexture(this.handle)
  }
}

type TextureLayer = [texture: Texture, layer: number]

function sizeOfImage(image: TexImageSource | Pixels): [width: number, height: number] {
  if ('naturalWidth' in image) return [image.naturalWidth, image.naturalHeight]
  if ('videoWidth' in image) return [image.videoWidth, image.videoHeight]
  return 'width' in image ? [image.width, image.height] : [image.displayWidth, image.displayHeight]
}

/** What all passes share on one context. It is thrown away when the context is lost. */
export class Gpu {
  readonly regl: Regl
  readonly noise: Texture
  readonly maxTextureSize: number
  readonly #framebuffer: WebGLFramebuffer
  readonly #idleVertexArray: WebGLVertexArrayObject
  readonly #triangle: VertexArrayObject
  readonly #commands = new Map<string, DrawCommand>()

  constructor(readonly gl: WebGL2RenderingContext) {
    this.#idleVertexArray = gl.createVertexArray()
    this.#framebuffer = gl.createFramebuffer()
    this.maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE)
    this.resetUnpacking()
    try {
      this.regl = createReglOn(gl, this.#idleVertexArray)
    } catch (error) {
      // A policy without unsafe-eval fails here, on every frame.
      gl.deleteFramebuffer(this.#framebuffer)
      gl.deleteVertexArray(this.#idleVertexArray)
      throw error
    }
    this.#triangle = this.regl.vao([
      [
        [-1, -1],
        [3, -1],
        [-1, 3],
      ],
    ])
    this.noise = this.upload(UNITS.noiseMap, { width: NOISE_SIDE, height: NOISE_SIDE, data: noiseImage() }, gl.RGBA8)
  }

  /** A host may leave any of these set, and each would spoil an upload. */
  resetUnpacking(): void {
    const { gl } = this
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false)
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false)
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE)
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4)
  }

  /** A new mipmapped texture of an image, with its top row at t = 0. */
  upload(unit: number, image: TexImageSource | Pixels, format: GLenum): Texture {
    const { gl, maxTextureSize } = this
    const [width, height] = sizeOfImage(image)
    if (!(Math.min(width, height) > 0 && Math.max(width, height) <= maxTextureSize)) {
      throw new TerrainError(`it is ${width} × ${height} pixels, and this device takes 1 to ${maxTextureSize} a side`)
    }
    const texture = new Texture(gl, unit, { format, width, height, filter: 'mipmap' })
    try {
      if ('data' in image) {
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(image.data))
      } else {
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image)
      }
    } catch (error) {
      texture.dispose()
      throw error
    }
    texture.generateMipmap()
    return texture
  }

  /** Sends draws to layers of textures, one for each of the shader's outputs. */
  drawInto(outputs: readonly TextureLayer[], depth?: Texture): void {
    const { gl } = this
    const attach = (point: GLenum, [texture, layer = 0]: Partial<TextureLayer> = []): void =>
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, point, texture?.handle ?? null, 0, layer)
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer)
    attach(gl.COLOR_ATTACHMENT0, outputs[0])
    attach(gl.COLOR_ATTACHMENT1, outputs[1])
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth?.handle ?? null, 0)
    gl.drawBuffers(outputs.map((_, i) => gl.COLOR_ATTACHMENT0 + i))
  }

  /** The command for `key`, declared on first use. */
  command(key: string, declare: () => DrawConfig): DrawCommand {
    const command = this.#commands.get(key) ?? this.regl(declare())
    this.#commands.set(key, command)
    return command
  }

  /** Uniforms that come from the props of the same names, and every sampler's unit. */
  uniforms(names: Iterable<string>): Record<string, unknown> {
    return { ...UNITS, ...Object.fromEntries(Array.from(names, (name) => [name, this.prop(name)])) }
  }

  prop(name: string): never {
    return this.regl.prop<Record<string, unknown>, string>(name) as never
  }

  /** A pass over the whole viewport. Its uniforms, and `viewport`, are the keys of `props`. */
  fullscreen(parts: readonly string[], defines: Defines, props: object): DrawConfig {
    return {
      vert: shaderSource([fullscreenVert]),
      frag: shaderSource(parts, defines),
      vao: this.#triangle,
      attributes: { corner: 0 },
      count: 3,
      uniforms: this.uniforms(Object.keys(props)),
      viewport: this.prop('viewport'),
      depth: { enable: false },
    }
  }

  dispose(): void {
    this.noise.dispose()
    this.regl.destroy()
    this.gl.deleteFramebuffer(this.#framebuffer)
    this.gl.deleteVertexArray(this.#idleVertexArray)
  }
}
