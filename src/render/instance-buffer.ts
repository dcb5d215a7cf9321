import type { AttributeConfig, Buffer, Regl } from 'regl'

/** Rows of vec4 attributes, rewritten every frame and uploaded only when they differ. */
export class InstanceBuffer {
  readonly #buffer: Buffer
  #data = new Float32Array(0)
  #length = 0
  #isChanged = false
  #uploadedCapacity = 0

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
    this.#isChanged ||=
      data[at] !== Math.fround(x) ||
      data[at + 1] !== Math.fround(y) ||
      data[at + 2] !== Math.fround(z) ||
      data[at + 3] !== Math.fround(w)
    data[at] = x
    data[at + 1] = y
    data[at + 2] = z
    data[at + 3] = w
    this.#length += 4
  }

  upload(): void {
    if (this.#uploadedCapacity !== this.#data.length) this.#buffer({ usage: 'dynamic', data: this.#data })
    else if (this.#isChanged) this.#buffer.subdata(this.#data.subarray(0, this.#length))
    this.#uploadedCapacity = this.#data.length
    this.#isChanged = false
  }

  dispose(): void {
    this.#buffer.destroy()
  }
}
