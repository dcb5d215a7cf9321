/** The nearest 16-bit float, from the bits of a 32-bit one. Subnormals become 0, and overflow stays finite. */
export function toHalfFloat(bits: number): number {
  const magnitude = ((bits & 0x7fffffff) - 0x38000000 + 0x1000) >> 13
  return ((bits >>> 16) & 0x8000) | (magnitude < 0x400 ? 0 : Math.min(magnitude, 0x7bff))
}
