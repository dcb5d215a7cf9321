import type { Range } from '../config/material.ts'

/** Stands for an open bound and for a hard edge. The product of two still fits a float32. */
const FAR = 1e18

/** A range as the rules read it: min, max, 1 / blend, ragged. Slope bounds of 0 and 180 are open. */
export function rangeTerms(range: Range | undefined, isSlope: boolean): [number, number, number, number] {
  const { min = -FAR, max = FAR, blend = 1, ragged = 0 } = range ?? {}
  return [isSlope && min === 0 ? -FAR : min, isSlope && max === 180 ? FAR : max, Math.min(1 / blend, FAR), ragged]
}
