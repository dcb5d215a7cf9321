import { INSTANCE_FLOATS } from '../land/scatter/plot.ts'
import { type Gpu, Texture, UNITS } from './gpu.ts'

/** Instances in a row of the texture, at two texels each. */
export const POOL_ROW = 1024
const ROW_FLOATS = POOL_ROW * INSTANCE_FLOATS
const FIRST_ROWS = 128

/** Every stand or volume that has been in view, one after another in a float texture. When it is full it starts over. */
export class InstancePool {
  #texture: Texture
  #addresses = new WeakMap<Float32Array, number>()
  #used = 0
  /** Floats that did not fit. */
  #refused = 0

  constructor(readonly gpu: Gpu) {
    this.#texture = this.#allocate(FIRST_ROWS)
  }

  #allocate(rows: number): Texture {
    const { gl } = this.gpu
    return new Texture(gl, UNITS.instancePool, {
      format: gl.RGBA32F,
      width: 2 * POOL_ROW,
      height: rows,
      filter: 'nearest',
    })
  }

  get bytes(): number {
    return 4 * ROW_FLOATS * this.#texture.layout.height
  }

  /** The index of the first eight floats of an array, or −1 if there is no room. */
  addressOf(instances: Float32Array): number {
    const known = this.#addresses.get(instances)
    if (known !== undefined) return known
    const address = this.#used / INSTANCE_FLOATS
    if (4 * (this.#used + instances.length) > this.bytes) {
      this.#refused += instances.length
      return -1
    }
    const { gl } = this.gpu
    this.#texture.bind()
    for (let from = 0; from < instances.length; ) {
      const column = this.#used % ROW_FLOATS
      const floats = Math.min(instances.length - from, ROW_FLOATS - column)
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        column / 4,
        Math.floor(this.#used / ROW_FLOATS),
        floats / 4,
        1,
        gl.RGBA,
        gl.FLOAT,
        instances,
        from,
      )
      from += floats
      this.#used += floats
    }
    this.#addresses.set(instances, address)
    return address
  }

  #startOver(list: () => void): void {
    this.#addresses = new WeakMap()
    this.#used = this.#refused = 0
    list()
  }

  /** Runs `list`, which asks for addresses, and runs it again in an emptier or a larger pool if they did not fit. */
  fit(list: () => void): void {
    this.#refused = 0
    list()
    if (this.#refused === 0) return
    this.#startOver(list)
    // Room for three times what is in use keeps the starts rare.
    const rows = Math.min(Math.ceil((3 * (this.#used + this.#refused)) / ROW_FLOATS), this.gpu.maxTextureSize)
    if (rows <= this.#texture.layout.height) return
    this.#texture.dispose()
    this.#texture = this.#allocate(rows)
    this.#startOver(list)
  }

  bind(): void {
    this.#texture.bind()
  }

  dispose(): void {
    this.#texture.dispose()
  }
}
