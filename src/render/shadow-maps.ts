import { mat4, vec3 } from 'gl-matrix'
import type { DrawCommand } from 'regl'
import type { Vec3 } from '../config/fields.ts'
import { type Gpu, Texture, UNITS } from './gpu.ts'
import { POOL_ROW } from './instance-pool.ts'
import type { Pass } from './screen-command.ts'
import { shaderSource } from './shader-source.ts'
import type { TerrainProps } from './terrain-props.ts'

export const SHADOW_SIDE = 2048
/** Metres around the viewer that each map covers. */
export const SHADOW_RADII = [110, 1500] as const
/** A map is drawn again when the viewer has moved this share of its radius. */
const DRIFT = 0.08
/** While casters are arriving, at most once in this many frames. */
const FRAMES_BETWEEN = 10
/** Casters lie within this many radii along the sun's direction. */
const DEPTH = 3

interface Cascade {
  texture: Texture
  radius: number
  center: Vec3
  sun: Vec3 | null
  revision: number
  age: number
  /** From the terrain's origin to clip space. */
  matrix: Float32Array
}

const view = new Float64Array(16)
const projection = new Float64Array(16)
const offset = new Float64Array(3)

/** Two depth maps of scatter and volumes, seen from the sun. None of these changes often, so most frames draw neither. */
export class ShadowMaps {
  readonly cascades: Cascade[]

  constructor(readonly gpu: Gpu) {
    const { gl } = gpu
    const layout = { format: gl.DEPTH_COMPONENT16, width: SHADOW_SIDE, height: SHADOW_SIDE, filter: 'linear' } as const
    this.cascades = SHADOW_RADII.map((radius, i) => {
      const texture = new Texture(gl, UNITS.nearShadowMap + i, layout)
      gl.texParameteri(texture.target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
      return { texture, radius, center: [0, 0, 0], sun: null, revision: -1, age: 0, matrix: new Float32Array(16) }
    })
  }

  get bytes(): number {
    return 2 * SHADOW_SIDE * SHADOW_SIDE * SHADOW_RADII.length
  }

  /** Fits each matrix to `origin`, and returns the cascades that must be drawn again. */
  #fit(viewer: Vec3, origin: Vec3, sun: Vec3, revision: number, isSettled: boolean): Cascade[] {
    mat4.lookAt(view, [0, 0, 0], vec3.negate(offset, sun), Math.abs(sun[1]) > 0.999 ? [0, 0, -1] : [0, 1, 0])
    return this.cascades.filter((cascade) => {
      const { radius } = cascade
      const isOld = cascade.revision !== revision && (isSettled || cascade.age >= FRAMES_BETWEEN)
      const isStale = isOld || cascade.sun !== sun || vec3.distance(viewer, cascade.center) > DRIFT * radius
      if (isStale) Object.assign(cascade, { center: viewer, sun, revision, age: 0 })
      cascade.age++

      // The centre moves in whole texels, so that a shadow's edge does not crawl.
      const texel = (2 * radius) / SHADOW_SIDE
      const center = vec3.transformMat4([0, 0, 0], cascade.center, view)
      vec3.transformMat4(offset, origin, view)
      const [x, y, z] = [0, 1, 2].map((axis) => Math.round(center[axis] / texel) * texel - offset[axis])
      mat4.ortho(projection, x - radius, x + radius, y - radius, y + radius, -z - DEPTH * radius, -z + DEPTH * radius)
      mat4.multiply(cascade.matrix, projection, view)
      return isStale
    })
  }

  /** Has `cast` draw what lies within a radius into each map that is out of date. */
  update(
    { values, origin }: TerrainProps,
    viewer: Vec3,
    revision: number,
    isSettled: boolean,
    cast: (radius: number) => void,
  ): void {
    const { gpu, cascades } = this
    for (const { texture, radius, matrix } of this.#fit(viewer, origin, values.sunDirection, revision, isSettled)) {
      gpu.drawInto([], texture)
      gpu.regl.clear({ depth: 1 })
      values.casterMatrix = matrix
      cast(radius)
    }
    values.nearShadowMatrix = cascades[0].matrix
    values.farShadowMatrix = cascades[1].matrix
  }

  bind(): void {
    for (const { texture } of this.cascades) texture.bind()
  }

  dispose(): void {
    for (const { texture } of this.cascades) texture.dispose()
  }
}

/** An instanced draw into a shadow map. */
export function casterCommand(
  gpu: Gpu,
  name: string,
  props: object,
  { vert, frag, attributes }: Omit<Pass, 'main'>,
): DrawCommand {
  return gpu.command(`${name} casters`, () => ({
    vert: shaderSource(vert, { POOL_ROW, CASTER: true }),
    frag: shaderSource(frag, { CARD: true }),
    vao: gpu.prop('vao'),
    attributes,
    instances: gpu.prop('instances'),
    uniforms: gpu.uniforms(Object.keys(props)),
    viewport: { x: 0, y: 0, width: SHADOW_SIDE, height: SHADOW_SIDE },
  }))
}
