const float = new Float32Array(1)
const bits = new Int32Array(float.buffer)

/** The bits of the nearest 16-bit float. Subnormals become 0, and overflow the largest finite value. */
export function toHalf(value: number): number {
  float[0] = value
  const magnitude = ((bits[0] & 0x7fffffff) - 0x38000000 + 0x1000) >> 13
  return ((bits[0] >>> 16) & 0x8000) | (magnitude < 0x400 ? 0 : magnitude > 0x7bff ? 0x7bff : magnitude)
}
