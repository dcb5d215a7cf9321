import { CLOSING_SHARE, DISC_CHUNKS, MORPH_WIDTH } from '../land/detail.ts'
import { SOIL } from '../land/layer-rules.ts'
import { COARSE_NOISE_PERIOD, FINE_NOISE_PERIOD, NOISE_SIDE, NOISE_SKEW } from '../land/rule-noise.ts'
import { CHUNK_CELLS, CHUNK_VERTICES, SURFACE_SAMPLES } from '../land/tile.ts'

/** `true` defines a name and `false` does not. Text is the name's value. */
export type Defines = Record<string, boolean | number | string>

/** Metres around the view in which light is baked, for what stands on the ground. */
export const FRINGE = 40

/** Cells along a side of the mask of holes, which wraps around the viewer. */
export const HOLE_SIDE = 1024

const float = (value: number): string => value.toExponential()

const SHARED: Defines = {
  CHUNK_CELLS,
  CHUNK_VERTICES,
  SURFACE_SAMPLES,
  RING: DISC_CHUNKS,
  MORPH_WIDTH: float(MORPH_WIDTH),
  NOISE_SIDE: float(NOISE_SIDE),
  NOISE_SKEW: `vec2(${NOISE_SKEW})`,
  FINE_NOISE_PERIOD: float(FINE_NOISE_PERIOD),
  COARSE_NOISE_PERIOD: float(COARSE_NOISE_PERIOD),
  FRINGE: float(FRINGE),
  HOLE_SIDE: float(HOLE_SIDE),
  CLOSING_SHARE: float(CLOSING_SHARE),
  SOIL: float(SOIL),
  PI: float(Math.PI),
  'saturate(x)': 'clamp(x, 0., 1.)',
}

const PRECISION = ['float', 'int', 'sampler2D', 'sampler2DArray'].map((type) => `precision highp ${type};`)

export function shaderSource(parts: readonly string[], defines: Defines = {}): string {
  const lines = Object.entries({ ...SHARED, ...defines }).flatMap(([name, value]) =>
    value === false ? [] : `#define ${name} ${value === true ? '' : value}`,
  )
  return ['#version 300 es', ...PRECISION, ...lines, ...parts].join('\n')
}
