import { positivePart, wave } from '../math.ts'
import { PATCH_STEPS } from '../noise-patch.ts'
import { noisePatch } from '../shapes/octave.ts'

/** Densities are distances to the surface within this many cells of it. Farther off, only their sign counts. */
export const SKIN = 2
/** The height of bumps, as a share of a tunnel's radius. */
export const ROUGHNESS = 0.36

/** Where a tunnel, an undercut or an arch crosses the column of one cell. Lengths are in cells. */
export interface Feature {
  cell: number
  /** It changes nothing outside these heights. */
  low: number
  high: number
  /** The height of its axis, the horizontal distance to that, and how much wider than high it is. */
  middle: number
  across: number
  radius: number
  squash: number
  floor: number
  /** An arch adds rock. Its axis is a ring of this radius, and the cell lies this far along its span. */
  ring: number
  along: number
  /** Of the caves that it belongs to. */
  size: number
  roughness: number
}

/** The lesser value, with the corner rounded off. */
function softMin(a: number, b: number): number {
  const gap = Math.abs(a - b)
  const overlap = positivePart(1 - gap)
  return 0.5 * (a + b - gap) - 0.25 * overlap * overlap
}

/** Changes the densities of a column's nodes from `from` up to `to`. That of height y is at `base + y`. */
export function applyFeature(
  values: Float32Array,
  base: number,
  feature: Feature,
  x: number,
  z: number,
  from: number,
  to: number,
): void {
  const { across, along, ring, roughness, middle, squash, radius, floor, size } = feature
  const patch = noisePatch()
  const scale = (0.3 * PATCH_STEPS) / size
  const ledges = 1.2 / size
  for (let y = from; y < to; y++) {
    const up = (y - middle) * squash
    const out = ring > 0 ? Math.sqrt(along * along + up * up) - ring : up
    // Two noises that slant different ways make lumps, and the wave makes ledges.
    const lumps = patch.at(((x + 0.9 * y) * scale) | 0, ((z - 0.6 * y) * scale) | 0)
    const knobs = patch.at(((z + y) * 2.1 * scale) | 0, ((x - 0.8 * y) * 2.1 * scale) | 0)
    const bumps = roughness * (0.56 * lumps + 0.28 * knobs + 0.16 * wave(y * ledges + 0.6 * lumps))
    const distance = Math.sqrt(out * out + across * across) - radius + bumps
    const density = values[base + y]
    values[base + y] =
      ring > 0 ? -softMin(-density, distance) : softMin(density, -softMin(-distance, y - floor + 0.35 * bumps))
  }
}
