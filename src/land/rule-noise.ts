import { upsample } from './grid.ts'
import { ease } from './math.ts'
import { createRandom } from './random.ts'

/** Texels along a side of the noise image that makes layer edges ragged and hides tiling. */
export const NOISE_SIDE = 256
/** Its largest blotches are this many to a side. */
export const NOISE_BLOTCHES = 8

/** Metres after which the fine and the coarse reading of the image repeat. They share no short period. */
export const FINE_NOISE_PERIOD = 131
export const COARSE_NOISE_PERIOD = 1913
/** Height slides the reading sideways, so that cliffs get blotches and not streaks. */
export const NOISE_SKEW = [0.61, 0.47] as const

/** A periodic fractal, with its values spread evenly over 0 to 255, so that a threshold is also a share of the ground. */
function fillChannel(image: Uint8Array, channel: number, gain: number): void {
  const random = createRandom(channel + 1)
  const grid = { x: 0, z: 0, width: NOISE_SIDE, depth: NOISE_SIDE, spacing: 1 }
  const sum = new Float64Array(NOISE_SIDE * NOISE_SIDE)
  const band = new Float64Array(sum.length)
  for (let side = NOISE_BLOTCHES, amplitude = 1; side < NOISE_SIDE; side *= 2, amplitude *= gain) {
    const period = Float64Array.from({ length: side * side }, () => (random() - 0.5) * amplitude)
    const lattice = { x: -1, z: -1, width: side + 3, depth: side + 3, spacing: NOISE_SIDE / side }
    const nodes = new Float64Array(lattice.width * lattice.depth)
    for (let i = 0; i < nodes.length; i++) {
      nodes[i] = period[(Math.floor(i / lattice.width) % side) * side + ((i % lattice.width) % side)]
    }
    upsample(band, grid, nodes, lattice)
    for (let i = 0; i < sum.length; i++) sum[i] += band[i]
  }
  // The sum is close to normal, with a deviation of 0.32; this curve is close to that distribution's.
  for (let i = 0; i < sum.length; i++)
    image[4 * i + channel] = 255.99 * ease(0.5 + (0.92 * sum[i]) / (1 + 0.5 * Math.abs(sum[i])))
}

let image: Uint8Array | undefined

/** Four independent channels, the same for every terrain. The last is smooth, and the others rough. */
export function noiseImage(): Uint8Array {
  if (!image) {
    image = new Uint8Array(4 * NOISE_SIDE * NOISE_SIDE)
    for (const [channel, gain] of [0.68, 0.68, 0.68, 0.25].entries()) fillChannel(image, channel, gain)
  }
  return image
}

/** One channel at the ground, from 0 to 1, as the GPU filters it up close. `period` is in metres. */
export function noiseAt(
  channel: number,
  { x, z, altitude }: { x: number; z: number; altitude: number },
  period: number,
): number {
  const texels = noiseImage()
  const s = ((x + altitude * NOISE_SKEW[0]) / period) * NOISE_SIDE - 0.5
  const t = ((z + altitude * NOISE_SKEW[1]) / period) * NOISE_SIDE - 0.5
  const i = Math.floor(s)
  const j = Math.floor(t)
  let sum = 0
  for (let corner = 0; corner < 4; corner++) {
    const at = ((j + (corner >> 1)) & (NOISE_SIDE - 1)) * NOISE_SIDE + ((i + (corner & 1)) & (NOISE_SIDE - 1))
    sum += texels[4 * at + channel] * (corner & 1 ? s - i : 1 - s + i) * (corner >> 1 ? t - j : 1 - t + j)
  }
  return sum / 255
}
