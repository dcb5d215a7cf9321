import { type Grid, padded, sizeOf } from '../grid.ts'
import type { Land } from '../land.ts'
import { fillHeights, type Overlay, type OverlaySource } from '../overlay.ts'
import { CHUNK_CELLS, CHUNK_VERTICES } from '../tile.ts'
import { featuresOn } from './caves.ts'
import { Density } from './density.ts'
import { VERTEX_FLOATS } from './net-mesh.ts'
import { SurfaceNet } from './surface-nets.ts'

/** All that caves, digs and fills add to the square of one level-0 chunk, from top to bottom. */
export interface Volume {
  /** `VERTEX_FLOATS` for each vertex, and then four indices for each quad. Its length is a multiple of 8. */
  data: Float32Array
  vertexCount: number
  quadCount: number
  /** For each cell, the end of its quads. They reach at most half a cell beyond it. */
  ends: Uint32Array
  /** For each cell, 255 if the height grid is cut out there. `null` where it is whole. */
  holes: Uint8Array | null
  minY: number
  maxY: number
}

/** The samples that a volume is built from. */
export const gridOfVolume = (x: number, z: number, spacing: number): Grid =>
  padded({ x: x * CHUNK_CELLS, z: z * CHUNK_CELLS, width: CHUNK_VERTICES, depth: CHUNK_VERTICES, spacing }, 1)

/** Whether the square of a level-0 chunk can have one. */
export const mayHaveVolume = (land: Land, edits: OverlaySource | undefined, x: number, z: number): boolean =>
  land.caves.length > 0 || (edits?.isCarvedNear(x, z) ?? false)

/** With the edited heights, or `null` where it is that of bare ground. If `isShallow`, it holds only from the ground up. */
export function densityOn(
  land: Land,
  grid: Grid,
  overlay: Overlay | null,
  isShallow = false,
): [Density, Float32Array] | null {
  if (land.caves.length === 0 && !overlay?.bricks) return null
  return land.sample(grid, (samples) => {
    const features = featuresOn(land, grid, samples)
    if (features.length === 0 && !overlay?.bricks) return null
    const heights = fillHeights(new Float32Array(sizeOf(grid)), samples.height, overlay)
    return [new Density(grid, heights, features, overlay?.bricks ?? [], isShallow ? 1 : Infinity), heights]
  })
}

/** `null` where the height grid is all there is. */
export function buildVolume(land: Land, grid: Grid, overlay: Overlay | null): Volume | null {
  const field = densityOn(land, grid, overlay)
  if (!field) return null
  const { mesh, ends, holes } = new SurfaceNet(...field, grid.spacing)
  const { vertexCount, quadCount } = mesh
  const hasHoles = holes.includes(255)
  if (quadCount === 0 && !hasHoles) return null
  const first = vertexCount * VERTEX_FLOATS
  const data = new Float32Array(first + 8 * Math.ceil(quadCount / 2))
  data.set(mesh.vertices.subarray(0, first))
  data.set(mesh.quads.subarray(0, 4 * quadCount), first)
  let minY = field[1][sizeOf(grid) >> 1]
  let maxY = minY
  for (let at = 1; at < first; at += VERTEX_FLOATS) {
    // As it closes with distance, a vertex goes to the ground.
    minY = Math.min(minY, data[at], data[at] - data[at + 2])
    maxY = Math.max(maxY, data[at], data[at] - data[at + 2])
  }
  return {
    data,
    vertexCount,
    quadCount,
    ends,
    holes: hasHoles ? holes : null,
    minY,
    maxY,
  }
}

/** The index in `ends` and `holes` of a cell of the world. */
export const cellIndex = (x: number, z: number): number =>
  (z & (CHUNK_CELLS - 1)) * CHUNK_CELLS + (x & (CHUNK_CELLS - 1))
