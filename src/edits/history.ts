import type { Grid } from '../land/grid.ts'
import { CHANNEL_NAMES, type Sheet } from './edit-layer.ts'

/** What one step of undo or redo puts in place. `undefined` stands for a square with no edits. */
export interface Step {
  sheets: Map<number, Sheet | undefined>
  /** The vertices of each of its strokes. */
  grids: Grid[]
  bytes: number
}

const MAX_STEPS = 1000
const MAX_BYTES = 64e6

/** What a sheet holds that the one in its place does not. */
export function bytesOf(sheet: Sheet | undefined, successor?: Sheet): number {
  const kept = new Set(successor?.bricks)
  const bricks = sheet?.bricks?.reduce((sum, brick) => sum + (kept.has(brick) ? 8 : brick.limits.byteLength), 0)
  return CHANNEL_NAMES.reduce((sum, channel) => sum + (sheet?.[channel]?.byteLength ?? 0), bricks ?? 0)
}

export class History {
  readonly done: Step[] = []
  readonly undone: Step[] = []

  /** `step` undoes a stroke. With `merge` it joins the step before. The oldest go when there are too many. */
  record(step: Step, merge: boolean): void {
    const { done } = this
    const last = merge && this.undone.length === 0 ? done.at(-1) : undefined
    this.undone.length = 0
    if (last) {
      last.grids.push(...step.grids)
      for (const [key, sheet] of step.sheets) {
        if (last.sheets.has(key)) continue
        last.sheets.set(key, sheet)
        last.bytes += bytesOf(sheet)
      }
    } else {
      done.push(step)
    }
    let bytes = done.reduce((sum, other) => sum + other.bytes, 0)
    while (done.length > MAX_STEPS || (bytes > MAX_BYTES && done.length > 1)) bytes -= done.shift()?.bytes ?? 0
  }
}
