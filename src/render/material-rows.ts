import type { Vec3 } from '../config/fields.ts'
import type { Layer, Triplanar } from '../config/material.ts'
import { bedrockOf, MIN_PATCH_BLEND, rangeTerms } from '../land/layer-rules.ts'
import { DEGREES, wrap } from '../land/math.ts'
import { NOISE_BLOTCHES } from '../land/rule-noise.ts'
import { linearColor } from './color.ts'
import type { TextureArrays } from './texture-arrays.ts'

// The layout that `rules.glsl` and `layers.glsl` read, in rows of four floats.

/** Texture phase is reduced to this many repeats, which is a whole number of repeats in every band of detiling. */
const PHASE_PERIOD = 9 * 64

/** Added to whole numbers, for `wholeNumber` in GLSL. */
const WHOLE = 2 ** 23

export const ruleBits = ({ slope, altitude, curvature, patches }: Layer): number =>
  (slope ? 1 : 0) | (altitude ? 2 : 0) | (curvature ? 4 : 0) | (patches ? 8 : 0)

/** Seven rows. */
export function layerRows(layer: Layer, triplanar: Triplanar, origin: Vec3, textures: TextureArrays): number[] {
  const { slope, altitude, curvature, patches, texture, color, roughness, scale = triplanar.scale } = layer
  const [cos, sin] = [Math.cos(triplanar.angle / DEGREES), Math.sin(triplanar.angle / DEGREES)]
  const turned = [cos * origin[0] + sin * origin[2], origin[1], cos * origin[2] - sin * origin[0]]
  const phase = turned.map((metres, axis) => wrap(metres * scale + triplanar.offset[axis], PHASE_PERIOD))
  const tint = linearColor(color ?? '#ffffff').map((channel) => channel * triplanar.strength)
  const patchScale = patches ? 1 / (patches.size * NOISE_BLOTCHES) : 0
  return [
    [WHOLE + ruleBits(layer), roughness, 1 / textures.growthOf(texture), patchScale],
    rangeTerms(slope, true),
    rangeTerms(altitude),
    rangeTerms(curvature),
    [
      wrap(origin[0] * patchScale, 1),
      wrap(origin[2] * patchScale, 1),
      patches?.cover ?? 2,
      Math.max(patches?.blend ?? 0, MIN_PATCH_BLEND),
    ],
    [...phase, scale],
    [...tint, textures.slotOf(texture)],
  ].flat()
}

/** Two rows, which point to the rows of `layers`. A material has them for each biome and each paint. */
export function headerRows(firstRow: number, layers: readonly Layer[], triplanar: Triplanar): number[] {
  const angle = triplanar.angle / DEGREES
  return [
    WHOLE + firstRow,
    WHOLE + layers.length,
    WHOLE + bedrockOf(layers),
    0,
    Math.cos(angle),
    Math.sin(angle),
    triplanar.sharpness,
    triplanar.scale,
  ]
}
