/** The nearest 16-bit float, from the bits of a 32-bit one. Subnormals become 0, and overflow stays finite. */
export function toHalfFloat(bits: number): number {
  const magnitude = ((bits & 0x7fffffff) - 0x37fff000) >> 13
  const normal = magnitude & ((0x3ff - magnitude) >> 31)
  return ((bits >> 16) & 0x8000) | Math.min(normal, 0x7bff)
}
