import { positivePart, wave } from '../math.ts'
import { noise } from '../shapes/octave.ts'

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
  const overlap = positivePart(1 - Math.abs(a - b))
  return Math.min(a, b) - 0.25 * overlap * overlap
}

/** `density` at a place, after the feature. It is positive in rock. */
export function withFeature(density: number, feature: Feature, x: number, y: number, z: number): number {
  const { across, along, ring, roughness } = feature
  const up = (y - feature.middle) * feature.squash
  const out = ring > 0 ? Math.sqrt(along * along + up * up) - ring : up
  let distance = Math.sqrt(out * out + across * across) - feature.radius
  let bumps = 0
  if (distance > -SKIN - roughness) {
    // Two noises that slant different ways make lumps, and the wave makes ledges.
    const scale = 0.3 / feature.size
    const lumps = noise((x + 0.9 * y) * scale, (z - 0.6 * y) * scale)
    const knobs = noise((z + y) * 2.1 * scale, (x - 0.8 * y) * 2.1 * scale)
    bumps = roughness * (0.56 * lumps + 0.28 * knobs + 0.16 * wave(4 * y * scale + 0.6 * lumps))
    distance += bumps
  }
  return ring > 0
    ? -softMin(-density, distance)
    : softMin(density, -softMin(-distance, y - feature.floor + 0.35 * bumps))
}
