import { inheritedOverride } from '../components/overrides.ts'
import { type Detail, isSplit, nodeAt, type TerrainRecord } from '../components/terrain-record.ts'
import type { Vec3 } from '../config/fields.ts'
import { chunkSize, DISC_CHUNKS, distanceTo, rootReach } from '../land/detail.ts'
import { wrap } from '../land/math.ts'
import { CHUNK_CELLS } from '../land/tile.ts'
import type { ChunkAtlas } from './chunk-atlas.ts'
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
  /** Receives the slots of the chunks that those patches belong to. */
  shown: number[]
  /** Chunks within this many metres of the view count as shown too. */
  fringe: number
}

/** 0, 1, −1, 2, −2 and so on: the nearest first, so that hills hide what is behind them before it is shaded. */
const OUTWARD = Int8Array.from({ length: DISC_CHUNKS + 1 }, (_, i) => (i & 1 ? (i + 1) / 2 : -i / 2))

/** An active child just outside its disc has the shape of its parent's patch, and still its own material. */
function materialOf({ terrain, materials }: PatchJob, level: number, x: number, z: number): number {
  const node = nodeAt(terrain, level, x >> 1, z >> 1)
  const owner = node && isSplit(node) ? { level: level - 1, x, z } : { level, x: x >> 1, z: z >> 1 }
  return materials.rowOf(inheritedOverride(terrain, owner))
}

/**
 * Which chunks a level draws follows from the discs alone, so this reads the atlas's arrays and not the quadtree,
 * whose scattered nodes would cost several times as much. False if a chunk within the view distance is not loaded.
 */
function collectLevel(job: PatchJob, level: number, radius: number, finerRadius: number, morphRadius: number): boolean {
  const { terrain, detail, frame, origin, atlas, patches, shown, fringe } = job
  const { cellSize } = terrain.shown.recipe
  const { viewDistance } = terrain.config
  const size = chunkSize(cellSize, level)
  const half = size / 2
  const cells = PATCH_CELLS << level
  const originX = Math.round(origin[0] / cellSize)
  const originZ = Math.round(origin[2] / cellSize)
  const middleX = Math.floor(detail.x / size)
  const middleZ = Math.floor(detail.z / size)
  const summary = atlas.patches
  let isLoaded = true

  for (let i = 0; i < OUTWARD.length * OUTWARD.length; i++) {
    const chunkX = (middleX + OUTWARD[i % OUTWARD.length]) | 0
    const chunkZ = (middleZ + OUTWARD[(i / OUTWARD.length) | 0]) | 0
    const chunkDistance = distanceTo(chunkX, chunkZ, size, detail)
    if (chunkDistance >= radius) continue
    // Chunks out of view are held too: they cast shadows, and turning round then uploads nothing.
    const slot = atlas.hold(level, chunkX, chunkZ)
    if (slot < 0) {
      isLoaded &&= chunkDistance >= viewDistance
      continue
    }
    const first = 12 * slot
    const minY = Math.min(summary[first], summary[first + 3], summary[first + 6], summary[first + 9])
    const maxY = Math.max(summary[first + 1], summary[first + 4], summary[first + 7], summary[first + 10])
    const sight = frame.sees(chunkX * size, chunkZ * size, size, minY, maxY)
    if (sight === HIDDEN) {
      if (
        fringe > 0 &&
        frame.sees(chunkX * size - fringe, chunkZ * size - fringe, size + 2 * fringe, minY, maxY + fringe) !== HIDDEN
      )
        shown.push(slot)
      continue
    }

    const before = patches.count
    const nearest = (chunkX < middleX ? 1 : 0) + (chunkZ < middleZ ? 2 : 0)
    for (let order = 0; order < 4; order++) {
      const quadrant = nearest ^ order
      const x = 2 * chunkX + (quadrant & 1)
      const z = 2 * chunkZ + (quadrant >> 1)
      const at = first + 3 * quadrant
      const distance = distanceTo(x, z, half, detail)
      if (distance < finerRadius || distance >= viewDistance) continue
      if (sight === PARTLY && frame.sees(x * half, z * half, half, summary[at], summary[at + 1]) === HIDDEN) continue
      patches.push(
        x * cells - originX,
        z * cells - originZ,
        level,
        terrain.overrides.size > 0 ? materialOf(job, level, x, z) : 0,
      )
      patches.push(wrap(x, 4 * DISC_CHUNKS), wrap(z, 4 * DISC_CHUNKS), morphRadius, summary[at + 2])
    }
    if (fringe > 0 || patches.count > before) shown.push(slot)
  }
  return isLoaded
}

/** Lists the patches that one viewer sees, front to back, and uploads their tiles. False if a root is missing. */
export function collectPatches(job: PatchJob): boolean {
  const { terrain, atlas, patches, shown } = job
  const { radii } = job.detail
  atlas.refresh()
  patches.clear()
  shown.length = 0
  for (let level = 0; level < radii.length; level++)
    collectLevel(job, level, radii[level], level > 0 ? radii[level - 1] : 0, radii[level])
  const reach = rootReach(terrain.shown.recipe.cellSize, terrain.config.viewDistance)
  const isLoaded = collectLevel(job, radii.length, reach, radii[radii.length - 1], ENDLESS)
  patches.upload()
  return isLoaded
}
