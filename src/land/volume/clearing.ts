import { type Grid, sizeOf } from '../grid.ts'
import type { Land } from '../land.ts'
import type { Overlay } from '../overlay.ts'
import { densityOn } from './volume.ts'

/** Cells. Rock that floats higher leaves room for trees. */
const HEADROOM = 32

/** `overlay`, with scatter also cleared where a volume opens the ground or stands over it. */
export function withVolumesCleared(land: Land, grid: Grid, overlay: Overlay | null): Overlay | null {
  const field = densityOn(land, grid, overlay, true)
  if (!field) return overlay
  const [density] = field
  const cleared = overlay?.cleared?.slice() ?? new Uint8Array(sizeOf(grid))
  for (let cell = 0; cell < cleared.length; cell++) {
    // An empty span starts far above the ground too.
    if (
      density.from[cell] > density.ground[cell] + HEADROOM ||
      density.topOf(cell) === Math.ceil(density.ground[cell]) - 1
    )
      continue
    for (let j = -1; j <= 2; j++)
      cleared.fill(1, Math.max(0, cell + j * grid.width - 1), Math.max(0, cell + j * grid.width + 3))
  }
  return { paintNames: [], ...overlay, cleared }
}
