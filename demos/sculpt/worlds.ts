import type { Heightmap, LayerInput, TerrainConfig, TerrainInput } from 'triplanar-terrain'

const layers: LayerInput[] = [
  { name: 'grass', texture: 'grass' },
  { name: 'scree', texture: 'gravel', altitude: { min: 2100, blend: 300, ragged: 200 } },
  { name: 'rock', texture: 'rock', slope: { min: 36, blend: 8, ragged: 7 } },
  { name: 'snow', texture: 'snow', altitude: { min: 2700, blend: 80, ragged: 220 }, slope: { max: 46, blend: 6 } },
]

/** Gentle ground, on which every stroke shows. */
export const hills: TerrainInput = {
  seed: 3,
  shape: { type: 'fbm', wavelength: 1400, amplitude: 45, octaves: 7 },
  layers,
}

/** With no data at all, it is from Infinity to −Infinity. */
export function rangeOf({ values }: Heightmap): [min: number, max: number] {
  let [min, max] = [Infinity, -Infinity]
  for (let i = 0; i < values.length; i++) {
    if (values[i] < min) min = values[i]
    if (values[i] > max) max = values[i]
  }
  return [min, max]
}

export interface Scaling {
  /** Metres between samples along x and z. */
  cells: [x: number, z: number]
  /** Metres are `base + scale × value`. */
  scale: number
  base: number
  seaLevel: number | null
}

/** A map centred on the origin, with room between its samples to sculpt in. */
export function worldAround(source: Heightmap, { cells, scale, base, seaLevel }: Scaling): TerrainInput {
  const [width, depth] = [(source.width - 1) * cells[0], (source.height - 1) * cells[1]]
  const side = Math.max(width, depth)
  const origin = [-width / 2, -depth / 2] as const
  return {
    cellSize: Math.min(Math.max(1, 2 ** Math.round(Math.log2(side / 2048))), 16),
    viewDistance: Math.min(Math.max(16_000, 2 * side), 1e6),
    shape: { type: 'heightmap', source, cellSize: cells, origin, scale, base, blend: side / 6 },
    seaLevel,
    layers,
  }
}

/** The first corner and the sides of the terrain's heightmap in metres, if it is one. */
export function mapSizeOf({ shape }: TerrainConfig): { x: number; z: number; width: number; depth: number } | null {
  if (typeof shape !== 'object' || shape.type !== 'heightmap') return null
  const { source, cellSize, origin } = shape
  const [across, down] = typeof cellSize === 'number' ? [cellSize, cellSize] : cellSize
  return { x: origin[0], z: origin[1], width: (source.width - 1) * across, depth: (source.height - 1) * down }
}

/** What to look at first, and from how far: the whole map, or its summit where it is too flat to read from afar. */
export function sightOf(config: TerrainConfig): { x: number; z: number; reach: number } {
  const size = mapSizeOf(config)
  if (!size) return { x: 0, z: 0, reach: 260 }
  const { source, scale } = config.shape as { source: Heightmap; scale: number }
  const [min, max] = rangeOf(source)
  const whole = 0.5 * Math.max(size.width, size.depth)
  const reach = Math.max(40 * Math.abs(scale) * (max - min), 5000)
  if (whole <= reach || min >= max) return { x: size.x + size.width / 2, z: size.z + size.depth / 2, reach: whole }
  const summit = source.values.indexOf(max)
  const inside = (share: number): number => Math.min(Math.max(share, 0.1), 0.9)
  return {
    x: size.x + size.width * inside((summit % source.width) / source.width),
    z: size.z + size.depth * inside(summit / source.values.length),
    reach,
  }
}
