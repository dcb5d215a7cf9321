// Heights use only operations that IEEE 754 fixes to the bit. `pow`, `exp`, `sin` and `hypot` differ between engines.

export const DEGREES = 180 / Math.PI

export const clamp = (value: number, min: number, max: number): number => {
  // Comparisons are several times as fast as Math.min and Math.max, which must tell −0 from 0.
  if (value < min) return min
  if (value > max) return max
  return value
}

/** The value, or 0 if it is negative. It has no branch for a processor to guess wrong. */
export const positivePart = (value: number): number => 0.5 * (value + Math.abs(value))

/** The same whole number. V8 then counts on from it in floating point, and does not convert it at each use. */
export const asFloat = (whole: number): number => whole + 0.5 - 0.5

/** Smoothstep from 0 to 1. */
export function ease(value: number): number {
  const t = clamp(value, 0, 1)
  return t * t * (3 - 2 * t)
}

/** The cosine of an angle in turns, within 0.02, with a continuous slope. */
export function wave(turns: number): number {
  const t = Math.abs(2 * (turns - Math.floor(turns)) - 1)
  return t * t * (6 - 4 * t) - 1
}

/** The unit vector at an angle in turns, within a degree. */
export function direction(turns: number): [cos: number, sin: number] {
  const cos = wave(turns)
  const sin = wave(turns - 0.25)
  const length = Math.sqrt(cos * cos + sin * sin)
  return [cos / length, sin / length]
}

/** The remainder from 0 up to `period`, for negative values too. */
export const wrap = (value: number, period: number): number => value - Math.floor(value / period) * period

/** The lowest and highest of the first `count` values. */
export function rangeOf(values: ArrayLike<number>, count: number): [min: number, max: number] {
  let min = values[0]
  let max = min
  for (let i = 1; i < count; i++) {
    if (values[i] < min) min = values[i]
    if (values[i] > max) max = values[i]
  }
  return [min, max]
}
