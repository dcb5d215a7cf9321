import type { Detail } from '../components/discs.ts'
import { inheritedOverride } from '../components/overrides.ts'
import { isSplit, nodeAt } from '../components/quadtree.ts'
import type { TerrainRecord } from '../components/terrain-record.ts'
import type { Vec3 } from '../config/fields.ts'
import { chunkSize, DISC_CHUNKS, gapTo, rootReach } from '../land/detail.ts'
import { wrap } from '../land/math.ts'
import { CHUNK_CELLS } from '../land/tile.ts'
import { type ChunkAtlas, slotOf } from './chunk-atlas.ts'
import { type Frame, HIDDEN, PARTLY } from './frame.ts'
import type { InstanceBuffer } from './instance-buffer.ts'
import type { MaterialTable } from './material-table.ts'

/** A patch is a quarter of a chunk: the part that one child would replace. */
export const PATCH_CELLS = CHUNK_CELLS / 2
/** The radius of the roots' disc: they have no parent to morph to. */
export const ENDLESS = 1e30

export interface PatchJob {
  terrain: TerrainRecord
  detail: Detail
  frame: Frame
  origin: Vec3
  atlas: ChunkAtlas
  materials: MaterialTable
  /** Receives two vectors for each visible patch, as `terrain.vert.glsl` reads them. */
  patches: InstanceBuffer
  /** Receives the slots of the chunks in view. */
  shown: number[]
  /** Chunks within this many metres of the view count as shown too. */
  fringe: number
}

/** The chunks that a disc touches along one axis, nearest first, so that hills hide what is behind them before it is shaded. */
class Span {
  count = 0
  readonly indices = new Int32Array(DISC_CHUNKS)
  /** The indices, wrapped to the period of the patches' addresses. */
  readonly wrapped = new Int32Array(DISC_CHUNKS)
  /** For each chunk, the squared distance to its two halves, and to the whole. */
  readonly gaps = new Float64Array(3 * DISC_CHUNKS)

  fit(center: number, size: number, radius: number): void {
    const middle = Math.floor(center / size)
    this.count = 0
    for (let i = 0; i <= DISC_CHUNKS; i++) {
      const index = middle + (i & 1 ? (i + 1) / 2 : -i / 2)
      const low = gapTo(2 * index, size / 2, center)
      const high = gapTo(2 * index + 1, size / 2, center)
      const whole = Math.min(low, high)
      if (whole >= radius) continue
      this.gaps[3 * this.count] = low * low
      this.gaps[3 * this.count + 1] = high * high
      this.gaps[3 * this.count + 2] = whole * whole
      this.wrapped[this.count] = wrap(index, 2 * DISC_CHUNKS)
      this.indices[this.count++] = index
    }
  }
}

const columns = new Span()
const rows = new Span()

/** An active child just outside its disc has the shape of its parent's patch, and still its own material. */
function materialOf({ terrain, materials }: PatchJob, level: number, x: number, z: number): number {
  const node = nodeAt(terrain, level, x >> 1, z >> 1)
  const owner = node && isSplit(node) ? { level: level - 1, x, z } : { level, x: x >> 1, z: z >> 1 }
  return materials.rowOf(inheritedOverride(terrain, owner))
}

/** One level's disc, and what its patches share. */
interface Ring {
  level: number
  size: number
  radius: number
  finerRadius: number
  morphRadius: number
  viewDistance: number
  originX: number
  originZ: number
}

function addPatches(job: PatchJob, ring: Ring, column: number, row: number, slot: number, isWhollySeen: boolean): void {
  const { frame, patches } = job
  const summary = job.atlas.patches
  const { level } = ring
  const half = ring.size / 2
  const nearest =
    (columns.gaps[3 * column + 1] < columns.gaps[3 * column] ? 1 : 0) +
    (rows.gaps[3 * row + 1] < rows.gaps[3 * row] ? 2 : 0)
  for (let order = 0; order < 4; order++) {
    const quadrant = nearest ^ order
    const east = quadrant & 1
    const south = quadrant >> 1
    const distance = Math.sqrt(columns.gaps[3 * column + east] + rows.gaps[3 * row + south])
    if (distance < ring.finerRadius || distance >= ring.viewDistance) continue
    const x = 2 * columns.indices[column] + east
    const z = 2 * rows.indices[row] + south
    const at = 12 * slot + 3 * quadrant
    if (!isWhollySeen && frame.sees(x * half, z * half, half, summary[at], summary[at + 1]) === HIDDEN) continue
    const material = job.terrain.overrides.size > 0 ? materialOf(job, level, x, z) : 0
    const cells = PATCH_CELLS << level
    patches.push(x * cells - ring.originX, z * cells - ring.originZ, level, material)
    patches.push(2 * columns.wrapped[column] + east, 2 * rows.wrapped[row] + south, ring.morphRadius, summary[at + 2])
  }
}

/**
 * Which chunks a level draws follows from the discs alone, so this reads the atlas's arrays and not the quadtree's
 * scattered nodes. False if a chunk within the view distance is not loaded.
 */
function collectRing(job: PatchJob, ring: Ring): boolean {
  const { detail, frame, atlas, shown, fringe } = job
  const { level, size, radius } = ring
  const bounds = atlas.bounds
  let isLoaded = true
  columns.fit(detail.x, size, radius)
  rows.fit(detail.z, size, radius)

  for (let row = 0; row < rows.count; row++) {
    for (let column = 0; column < columns.count; column++) {
      const distance = Math.sqrt(columns.gaps[3 * column + 2] + rows.gaps[3 * row + 2])
      if (distance >= radius) continue
      const x = columns.indices[column]
      const z = rows.indices[row]
      const slot = slotOf(level, columns.wrapped[column], rows.wrapped[row])
      // Chunks out of view are held too: they cast shadows, and turning round then uploads nothing.
      if (!atlas.hold(slot, level, x, z)) {
        isLoaded &&= distance >= ring.viewDistance
        continue
      }
      const sight = frame.sees(
        x * size - fringe,
        z * size - fringe,
        size + 2 * fringe,
        bounds[2 * slot],
        bounds[2 * slot + 1] + fringe,
      )
      if (sight === HIDDEN) continue
      shown.push(slot)
      addPatches(job, ring, column, row, slot, sight !== PARTLY)
    }
  }
  return isLoaded
}

/** Lists the patches that one viewer sees, front to back, and uploads their tiles. False if a root is missing. */
export function collectPatches(job: PatchJob): boolean {
  const { terrain, origin, atlas, patches, shown } = job
  const { radii } = job.detail
  const { cellSize } = terrain.shown.recipe
  const { viewDistance } = terrain.config
  const originX = Math.round(origin[0] / cellSize)
  const originZ = Math.round(origin[2] / cellSize)
  let isLoaded = true
  atlas.refresh()
  patches.clear()
  shown.length = 0
  for (let level = 0; level <= radii.length; level++) {
    const isRoot = level === radii.length
    const radius = isRoot ? rootReach(cellSize, viewDistance) : radii[level]
    const finerRadius = level > 0 ? radii[level - 1] : 0
    const size = chunkSize(cellSize, level)
    isLoaded = collectRing(job, {
      level,
      size,
      radius,
      finerRadius,
      morphRadius: isRoot ? ENDLESS : radius,
      viewDistance,
      originX,
      originZ,
    })
  }
  patches.upload()
  return isLoaded
}
