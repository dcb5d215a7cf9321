import type { Heightmap, SampleArray } from '../../config/heightmap.ts'

/** A map's samples with every void filled, and no copy of them made. */
class HeightmapSamples {
  /** Of the real samples. `min` is above `max` if there are none. */
  min = Infinity
  max = -Infinity
  /** The means of two by two, where there are voids to fill from them. */
  readonly #coarser: HeightmapSamples | undefined

  constructor(
    readonly map: Heightmap<SampleArray>,
    readonly noData = Number.NaN,
  ) {
    const { values } = map
    let hasVoid = false
    for (let i = 0; i < values.length; i++) {
      const value = values[i]
      if (this.#isVoid(value)) {
        hasVoid = true
        continue
      }
      if (value < this.min) this.min = value
      if (value > this.max) this.max = value
    }
    if (hasVoid && this.min <= this.max) this.#coarser = new HeightmapSamples(this.#halved())
  }

  #isVoid(value: number): boolean {
    return !Number.isFinite(value) || value === this.noData
  }

  #halved(): Heightmap {
    const { width, height, values } = this.map
    const half = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) }
    const means = new Float32Array(half.width * half.height).map((_, at) => {
      let sum = 0
      let count = 0
      for (let corner = 0; corner < 4; corner++) {
        const row = Math.min(2 * Math.floor(at / half.width) + (corner >> 1), height - 1)
        const value = values[row * width + Math.min(2 * (at % half.width) + (corner & 1), width - 1)]
        if (this.#isVoid(value)) continue
        sum += value
        count++
      }
      return sum / count
    })
    return { ...half, values: means }
  }

  /** A void takes the level of the ground around it, from as far off as it must. Indices are clamped to the map. */
  at(i: number, j: number): number {
    const { width, height, values } = this.map
    const value = values[Math.max(0, Math.min(j, height - 1)) * width + Math.max(0, Math.min(i, width - 1))]
    const coarser = this.#coarser
    if (!coarser || !this.#isVoid(value)) return value
    const [x, z, nextX, nextZ] = [i >> 1, j >> 1, (i >> 1) + (i & 1 ? 1 : -1), (j >> 1) + (j & 1 ? 1 : -1)]
    return (
      (9 * coarser.#cached(x, z) +
        3 * (coarser.#cached(nextX, z) + coarser.#cached(x, nextZ)) +
        coarser.#cached(nextX, nextZ)) /
      16
    )
  }

  /** A coarser level is our own array, so its voids are filled in place, and each only once. */
  #cached(i: number, j: number): number {
    const { width, height, values } = this.map
    const [x, z] = [Math.max(0, Math.min(i, width - 1)), Math.max(0, Math.min(j, height - 1))]
    values[z * width + x] = this.at(x, z)
    return values[z * width + x]
  }
}

const known = new WeakMap<object, HeightmapSamples>()

/** Reading a large map takes a while, so it is done once for a config. The same array may hold other values by the next. */
export function samplesOf(map: Heightmap<SampleArray>, noData = Number.NaN): HeightmapSamples {
  // A float32 map holds the nearest float32 to the number in its metadata.
  const marker = map.values instanceof Float32Array ? Math.fround(noData) : noData
  let samples = known.get(map)
  if (!samples || !Object.is(samples.noData, marker)) {
    samples = new HeightmapSamples(map, marker)
    known.set(map, samples)
  }
  return samples
}
