/** Writes the nearest 16-bit floats, from the bits of 32-bit ones. Subnormals become 0, and overflow stays finite. */
export function toHalfFloats(out: Uint16Array, floatBits: Int32Array): void {
  for (let i = 0; i < out.length; i++) {
    const bits = floatBits[i]
    const magnitude = ((bits & 0x7fffffff) - 0x38000000 + 0x1000) >> 13
    out[i] = ((bits >>> 16) & 0x8000) | (magnitude < 0x400 ? 0 : Math.min(magnitude, 0x7bff))
  }
}
