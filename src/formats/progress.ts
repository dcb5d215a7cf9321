import * as v from 'valibot'
import { callback } from '../config/fields.ts'

export const progressFields = {
  /** Aborting it rejects the promise with its reason. */
  signal: v.optional(v.instance(AbortSignal, 'use an AbortSignal')),
  onProgress: v.optional(callback<(share: number) => void>('(share) => void')),
}

type Progress = v.InferOutput<v.ObjectSchema<typeof progressFields, undefined>>

/** Work goes on for this long before the page gets a turn. */
const SLICE_MS = 25

/** Calls `work` for each of `count` steps, which take the progress from `from` to `to`. */
export async function inSlices(
  { signal, onProgress }: Progress,
  [from, to]: number[],
  count: number,
  work: (step: number) => void,
): Promise<void> {
  let start = -Infinity
  for (let step = 0; step < count; step++) {
    if (performance.now() - start > SLICE_MS) {
      onProgress?.(from + ((to - from) * step) / count)
      await new Promise((resolve) => setTimeout(resolve))
      start = performance.now()
    }
    signal?.throwIfAborted()
    work(step)
  }
}
