import * as v from 'valibot'
import { refuse } from '../config/errors.ts'
import { choice, height, integer, numbers, object } from '../config/fields.ts'
import { MAX_HEIGHTMAP_SAMPLES, MAX_HEIGHTMAP_SIDE } from '../config/limits.ts'
import { progressFields } from './progress.ts'

const side = v.optional(integer(1, MAX_HEIGHTMAP_SIDE))

export const readOptions = object({
  format: v.optional(choice(['png', 'terrain-rgb', 'terrarium', 'raw16', 'raw32', 'hgt'])),
  /** Of a RAW file. One is enough, and a square needs neither. */
  width: side,
  height: side,
  byteOrder: v.optional(choice(['little', 'big'])),
  /** The metres of the lowest and highest number that a grey PNG or a 16-bit RAW can store. */
  range: v.optional(numbers(2, height)),
  /** A stored number that becomes NaN. */
  noData: v.optional(v.number('use a number')),
  ...progressFields,
})

export type ReadOptions = v.InferInput<typeof readOptions>
export type ValidReadOptions = v.InferOutput<typeof readOptions>

export function checkSize(width: number, height: number): void {
  if (Math.max(width, height) <= MAX_HEIGHTMAP_SIDE && width * height <= MAX_HEIGHTMAP_SAMPLES) return
  refuse(
    "the heightmap's size",
    [width, height],
    `the limits are ${MAX_HEIGHTMAP_SIDE} a side and ${MAX_HEIGHTMAP_SAMPLES} samples`,
  )
}

/** A file whose samples are known to be readable. */
export interface Decoded {
  width: number
  height: number
  /** The highest number that it can store, where it stores whole numbers with no unit. */
  fullScale?: number
  readRow(out: Float32Array, row: number): void
}
