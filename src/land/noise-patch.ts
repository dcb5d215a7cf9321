import type { NoiseFunction2D } from 'simplex-noise'
import { ease } from './math.ts'

const SIDE = 256
const ROW = SIDE + 1
const SAMPLES_A_UNIT = 12
const PERIOD = SIDE / SAMPLES_A_UNIT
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

  at(x: number, z: number): number {
    const values = this.#values
    const i = Math.floor(x * SAMPLES_A_UNIT)
    const j = Math.floor(z * SAMPLES_A_UNIT)
    const u = x * SAMPLES_A_UNIT - i
    const at = (j & (SIDE - 1)) * ROW + (i & (SIDE - 1))
    const north = values[at] + u * (values[at + 1] - values[at])
    const south = values[at + ROW] + u * (values[at + ROW + 1] - values[at + ROW])
    return north + (z * SAMPLES_A_UNIT - j) * (south - north)
  }
}
