import type { NoiseFunction2D } from 'simplex-noise'
import { ease } from './math.ts'

const SIDE = 256
const ROW = SIDE + 1
const SAMPLES_A_UNIT = 12
const PERIOD = SIDE / SAMPLES_A_UNIT
export const PATCH_STEPS = SAMPLES_A_UNIT * 65536
/** The share of the patch over which it fades into its own far side. */
const SEAM = 0.08

/**
 * A repeating patch of simplex noise, which reads about five times as fast as the noise computes. It serves weak
 * octaves only. Each lays it at another size and angle, under stronger octaves that do not repeat.
 */
export class NoisePatch {
  readonly #values = new Float32Array(ROW * ROW)

  constructor(noise: NoiseFunction2D) {
    // Weights whose squares sum to 1 keep the noise's contrast through the seam.
    const across = (at: number, read: (units: number) => number): number => {
      const own = ease(at / PERIOD / SEAM)
      return own === 1 ? read(at) : Math.sqrt(own) * read(at) + Math.sqrt(1 - own) * read(at + PERIOD)
    }
    for (let j = 0; j < ROW; j++) {
      for (let i = 0; i < ROW; i++) {
        const x = (i % SIDE) / SAMPLES_A_UNIT
        const z = (j % SIDE) / SAMPLES_A_UNIT
        const isInside = Math.min(x, z) >= SEAM * PERIOD
        const value = isInside ? noise(x, z) : across(z, (v) => across(x, (u) => noise(u, v)))
        this.#values[j * ROW + i] = Math.max(-1, Math.min(value, 1))
      }
    }
  }

  /** In `PATCH_STEPS` a unit of the noise. That is fixed point, whose overflow is the patch's own repeat. */
  at(x: number, z: number): number {
    const values = this.#values
    const u = (x & 0xffff) * (1 / 65536)
    const at = ((z >> 16) & (SIDE - 1)) * ROW + ((x >> 16) & (SIDE - 1))
    const northWest = values[at]
    const southWest = values[at + ROW]
    const north = northWest + u * (values[at + 1] - northWest)
    const south = southWest + u * (values[at + ROW + 1] - southWest)
    return north + (z & 0xffff) * (1 / 65536) * (south - north)
  }
}
