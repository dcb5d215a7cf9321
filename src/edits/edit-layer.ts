import { type Grid, squareKey } from '../land/grid.ts'
import { rangeOf } from '../land/math.ts'
import { type Overlay, type OverlaySource, PAINT_CHANNELS } from '../land/overlay.ts'
import { BRICK_SIDE, type Brick } from '../land/volume/brick.ts'

export const SHEET_SHIFT = 5
export const SHEET_SIDE = 1 << SHEET_SHIFT
export const SHEET_SAMPLES = SHEET_SIDE * SHEET_SIDE

/** The baked edits of a square of level-0 vertices. It never changes: a stroke replaces it, and undo puts it back. */
export interface Sheet extends Readonly<Omit<Overlay, 'paintNames'>> {
  readonly x: number
  readonly z: number
}

export const CHANNELS = {
  lift: { size: 1, create: (samples: number) => new Float32Array(samples) },
  paint: { size: PAINT_CHANNELS, create: (samples: number) => new Uint8Array(samples * PAINT_CHANNELS) },
  cleared: { size: 1, create: (samples: number) => new Uint8Array(samples) },
}
export type Channel = keyof typeof CHANNELS
export const CHANNEL_NAMES = Object.keys(CHANNELS) as Channel[]

export const isBlank = (sheet: Sheet): boolean =>
  !sheet.bricks && !CHANNEL_NAMES.some((channel) => sheet[channel]?.some((value) => value !== 0))

const reaches = ({ x, z }: Brick, grid: Grid): boolean =>
  x + BRICK_SIDE > grid.x && x < grid.x + grid.width && z + BRICK_SIDE > grid.z && z < grid.z + grid.depth

/** The run of a grid's samples, along one axis, that lies in the same sheet as sample `from`. */
function runEnd(first: number, from: number, count: number, stride: number): number {
  const nextSheet = (Math.floor(((first + from) * stride) / SHEET_SIDE) + 1) * SHEET_SIDE
  return Math.min(count, Math.ceil(nextSheet / stride) - first)
}

/**
 * A terrain's edits. They are baked, so reading costs the same after any number of strokes. A coarse grid reads the
 * vertices that its samples lie on.
 */
export class EditLayer implements OverlaySource {
  minLift = 0
  maxLift = 0
  carved: OverlaySource['carved'] = null
  brickCount = 0

  readonly sheets = new Map<number, Sheet>()
  paintNames: readonly string[] = []

  constructor(readonly cellSize: number) {}

  /** The edits as they are now, whatever is done to this layer later. */
  snapshot(): EditLayer {
    return Object.assign(new EditLayer(this.cellSize), this, { sheets: new Map(this.sheets) })
  }

  /** Returns the sheet that was there. */
  replace(key: number, sheet: Sheet | undefined): Sheet | undefined {
    const old = this.sheets.get(key)
    if (sheet) this.sheets.set(key, sheet)
    else this.sheets.delete(key)
    if (sheet?.lift && sheet.lift !== old?.lift) {
      const [min, max] = rangeOf(sheet.lift, SHEET_SAMPLES)
      this.minLift = Math.min(this.minLift, min)
      this.maxLift = Math.max(this.maxLift, max)
    }
    this.brickCount += (sheet?.bricks?.length ?? 0) - (old?.bricks?.length ?? 0)
    for (const { y } of sheet?.bricks ?? []) {
      const { min = Infinity, max = -Infinity } = this.carved ?? {}
      this.carved = {
        min: Math.min(min, (y - 1) * this.cellSize),
        max: Math.max(max, (y + BRICK_SIDE) * this.cellSize),
      }
    }
    return old
  }

  isCarvedNear(x: number, z: number): boolean {
    for (let i = 0; i < 9; i++)
      if (this.sheets.get(squareKey(x - 1 + (i % 3), z - 1 + Math.floor(i / 3)))?.bricks) return true
    return false
  }

  overlay(grid: Grid): Overlay | null {
    const stride = Math.round(grid.spacing / this.cellSize)
    let overlay: Overlay | null = null
    for (let top = 0, bottom = 0; top < grid.depth && this.sheets.size > 0; top = bottom) {
      bottom = runEnd(grid.z, top, grid.depth, stride)
      for (let left = 0, right = 0; left < grid.width; left = right) {
        right = runEnd(grid.x, left, grid.width, stride)
        const sheet = this.sheets.get(
          squareKey(((grid.x + left) * stride) >> SHEET_SHIFT, ((grid.z + top) * stride) >> SHEET_SHIFT),
        )
        if (!sheet) continue
        overlay ??= { paintNames: this.paintNames }
        const bricks = stride === 1 && sheet.bricks?.filter((brick) => reaches(brick, grid))
        if (bricks && bricks.length > 0) overlay.bricks = [...(overlay.bricks ?? []), ...bricks]
        for (const channel of CHANNEL_NAMES)
          copyChannel(overlay, sheet, channel, grid, stride, [left, right, top, bottom])
      }
    }
    return overlay
  }
}

function copyChannel(
  overlay: Overlay,
  sheet: Sheet,
  channel: Channel,
  grid: Grid,
  stride: number,
  [left, right, top, bottom]: number[],
): void {
  const source = sheet[channel]
  if (!source) return
  const { size, create } = CHANNELS[channel]
  const target = overlay[channel] ?? create(grid.width * grid.depth)
  Object.assign(overlay, { [channel]: target })
  for (let j = top; j < bottom; j++) {
    const row = (((grid.z + j) * stride) & (SHEET_SIDE - 1)) * SHEET_SIDE
    for (let i = left; i < right; i++) {
      const from = (row + (((grid.x + i) * stride) & (SHEET_SIDE - 1))) * size
      const to = (j * grid.width + i) * size
      for (let k = 0; k < size; k++) target[to + k] = source[from + k]
    }
  }
}
