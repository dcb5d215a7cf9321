import type { AttributeConfig, Buffer, Regl } from 'regl'

/** Rows of vec4 attributes, rewritten as a whole and uploaded only when they differ. */
export class InstanceBuffer {
  readonly #buffer: Buffer
  #data = new Float32Array(0)
  #length = 0
  #uploaded = new Float32Array(0)

  constructor(
    regl: Regl,
    readonly vectors: number,
  ) {
    this.#buffer = regl.buffer({ usage: 'dynamic', type: 'float', length: 16 * vectors })
  }

  get attributes(): AttributeConfig[] {
    const stride = 16 * this.vectors
    return Array.from({ length: this.vectors }, (_, i) => ({
      buffer: this.#buffer,
      size: 4,
      stride,
      offset: 16 * i,
      divisor: 1,
    }))
  }

  /** The rows, to be changed in place before `upload`. */
  get data(): Float32Array {
    return this.#data
  }

  get count(): number {
    return this.#length / (4 * this.vectors)
  }

  get bytes(): number {
    return this.#data.byteLength
  }

  clear(): void {
    this.#length = 0
  }

  push(x: number, y: number, z: number, w: number): void {
    if (this.#length === this.#data.length) {
      const grown = new Float32Array(Math.max(1024, 2 * this.#length))
      grown.set(this.#data)
      this.#data = grown
    }
    const data = this.#data
    const at = this.#length
    data[at] = x
    data[at + 1] = y
    data[at + 2] = z
    data[at + 3] = w
    this.#length += 4
  }

  upload(): void {
    const data = this.#data
    const uploaded = this.#uploaded
    if (uploaded.length !== data.length) {
      this.#buffer({ usage: 'dynamic', data })
      this.#uploaded = data.slice()
      return
    }
    let first = 0
    while (first < this.#length && data[first] === uploaded[first]) first++
    if (first === this.#length) return
    const changed = data.subarray(first, this.#length)
    uploaded.set(changed, first)
    this.#buffer.subdata(changed, 4 * first)
  }

  dispose(): void {
    this.#buffer.destroy()
  }
}
