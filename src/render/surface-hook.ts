import { refuse, TerrainError } from '../config/errors.ts'
import { FIRST_USER_UNIT, type Gpu, type Texture, USER_UNITS } from './gpu.ts'
import type { Image } from './image-loader.ts'
import type { SurfaceHook, UniformValue } from './options.ts'
import { shaderSource } from './shader-source.ts'
import surfaceStruct from './shaders/surface.glsl?raw'

/** The source number under which a compiler reports the user's lines. */
const USER_SOURCE = 7

/** Goes before each of the user's global names, so that none can clash with the terrain's own. */
export const PREFIX = 'user_'

const withoutComments = (glsl: string): string => glsl.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '')

function globalNames(glsl: string): string[] {
  const code = withoutComments(glsl)
  let depth = 0
  // Of all that is in brackets, only the outermost opening one stays.
  const outermost = code.replace(/#.*/g, '').replace(/[\s\S]/g, (character) => {
    if (')]}'.includes(character)) depth--
    const kept = depth === 0 ? character : ''
    if ('([{'.includes(character)) depth++
    return kept
  })
  const declared = [
    ...outermost.matchAll(/(?<=\w\s+|,\s*)\w+(?=\s*[({[=,;])/g),
    ...code.matchAll(/(?<=#\s*define\s+)\w+/g),
  ]
  return declared.map(([name]) => name).filter((name) => !/^(surface|float|int|sampler\w+)$/.test(name))
}

/** The user's code, numbered from its own first line. */
export function hookSource({ glsl }: SurfaceHook): string {
  const names = new Set(globalNames(glsl))
  const renamed = glsl.replace(/(?<![.\w])\w+/g, (name) => (names.has(name) ? PREFIX + name : name))
  return `#line 1 ${USER_SOURCE}\n${renamed}\n#line 1 0\n`
}

/** Every uniform that the user's code declares must have a value. */
export function uniformNames({ glsl, uniforms = {} }: SurfaceHook): string[] {
  const names =
    withoutComments(glsl)
      .match(/\buniform\s[^;]+;/g)
      ?.flatMap(globalNames) ?? []
  const missing = names.find((name) => uniforms[name] === undefined)
  if (missing) refuse(`surface.uniforms.${missing}`, undefined, 'the GLSL declares it, so give it a value')
  return names
}

/** Compiles the hook, and throws an error that quotes the user's line if that fails. */
export function checkHook(gl: WebGL2RenderingContext, hook: SurfaceHook): void {
  const shader = gl.createShader(gl.FRAGMENT_SHADER)
  if (!shader) return
  gl.shaderSource(shader, shaderSource([surfaceStruct, hookSource(hook), 'void main() { Surface s; surface(s); }']))
  gl.compileShader(shader)
  const log = gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? null : gl.getShaderInfoLog(shader)
  gl.deleteShader(shader)
  if (!log) return

  const [, line, problem] = log.replaceAll(PREFIX, '').match(new RegExp(`${USER_SOURCE}:(\\d+)\\S* (.*)`)) ?? []
  if (line)
    throw new TerrainError(
      `surface.glsl, line ${line}: ${problem}\n  ${hook.glsl.split('\n')[Number(line) - 1]?.trim()}`,
    )
  throw new TerrainError(`surface.glsl must define void surface(inout Surface s): ${log.split('\n')[0]}`)
}

const isImageLike = (value: unknown): value is Image => 'width' in Object(value)

const isNumeric = (value: unknown): boolean => typeof value === 'boolean' || Number.isFinite(Object(value)[0] ?? value)

/** The values of a hook's uniforms, with its images on texture units. */
export class HookUniforms {
  readonly #textures = new Map<string, { image: Image; texture: Texture }>()

  constructor(readonly gpu: Gpu) {}

  read(hook: SurfaceHook): Record<string, unknown> {
    const values: Record<string, unknown> = {}
    let unit = FIRST_USER_UNIT
    for (const name in hook.uniforms) {
      const given = hook.uniforms[name]
      const value: UniformValue = typeof given === 'function' ? given() : given
      const isImage = isImageLike(value)
      if (!isImage && !isNumeric(value)) refuse(`surface.uniforms.${name}`, value, 'use a number, an array or an image')
      if (isImage && unit === FIRST_USER_UNIT + USER_UNITS)
        refuse(`surface.uniforms.${name}`, value, `use at most ${USER_UNITS} images`)
      if (isImage) this.#bind(name, value, unit)
      values[name] = isImage ? unit++ : value
    }
    return values
  }

  #bind(name: string, image: Image, unit: number): void {
    const held = this.#textures.get(name)
    if (held?.image === image && held.texture.unit === unit) {
      held.texture.bind()
      return
    }
    held?.texture.dispose()
    this.#textures.set(name, { image, texture: this.gpu.upload(unit, image, this.gpu.gl.RGBA8) })
  }

  dispose(): void {
    for (const { texture } of this.#textures.values()) texture.dispose()
  }
}
