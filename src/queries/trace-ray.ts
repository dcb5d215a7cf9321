import { onTriangles } from '../land/cell.ts'
import { BLOCK_CELLS, BLOCK_ROW, BLOCK_SIZE, type GroundCache, SLAB_SIZE } from '../land/ground-cache.ts'
import { clamp } from '../land/math.ts'
import { boundsIndex, RayBounds, SECTOR_SHIFT, type Sector } from '../land/ray-bounds.ts'
import type { VolumeCache } from '../land/volume/volume-cache.ts'
import { hitAround, type Ray } from './volume-hit.ts'

/** A ray that has opened this many unknown blocks is a long one, and has whole sectors estimated instead. */
const BLOCKS_BEFORE_ESTIMATING = 4
/** Cells under the lowest ground. */
const DEEPEST_CAVE = 1024

/** Metres. A ray that skips to a slab must stop short of ground that touches it. */
const SLAB_ROOM = 1e-3

/** Metres of ray for a unit along an axis. A ray that runs along a line crosses the next one at +∞. */
const paceOf = (step: number): number => (Math.abs(step) > 1e-99 ? 1 / step : Infinity)

/**
 * Finds where a ray first meets the level-0 triangles. It steps through blocks, skips those that it passes over or
 * under, and in the others follows its height above the ground, which is linear within a triangle. A change of sign
 * cannot slip between two triangles, as a test of each triangle by itself can.
 */
export class RayTracer implements Ray {
  x = 0
  y = 0
  z = 0
  stepX = 0
  stepY = 0
  stepZ = 0
  /** Set it to the farthest that the ray may go. After a hit, it is the metres to that. */
  distance = 0
  readonly normal = new Float64Array(3)
  /** 1 for a ray that starts above the ground, −1 for one below, 0 until that is known. */
  #side = 0
  #paceX = 0
  #paceZ = 0
  #opened = 0
  /** The stretch of the ray that a method is to search. As arguments, fractions would be boxed on the heap. */
  #from = 0
  #to = 0

  /** Whether it hits. */
  trace(cache: GroundCache): boolean {
    const { y, stepY } = this
    cache.rayBounds ??= new RayBounds(cache)
    const { edits, volumes, rayBounds } = cache
    const { envelope } = rayBounds
    const { headroom } = volumes
    const carved = edits?.carved
    const lowest = envelope.min + (edits?.minLift ?? 0) - (headroom > 0 ? DEEPEST_CAVE * cache.cellSize : 0)
    // The room covers rounding to float32, and keeps a flat world inside.
    const min = Math.min(lowest, carved?.min ?? Infinity) - 0.2
    const max = Math.max(envelope.max + (edits?.maxLift ?? 0) + headroom, carved?.max ?? -Infinity) + 0.2
    const paceY = paceOf(stepY)
    this.#side = y > max ? 1 : y < min ? -1 : 0
    this.#from = Math.max(0, ((paceY > 0 ? min : max) - y) * paceY)
    this.#to = Math.min(this.distance, ((paceY > 0 ? max : min) - y) * paceY)
    this.#paceX = paceOf(this.stepX)
    this.#paceZ = paceOf(this.stepZ)
    this.#opened = 0
    return this.#from <= this.#to && this.#overBlocks(rayBounds)
  }

  #overBlocks(known: RayBounds): boolean {
    const { x, y, z, stepY } = this
    const { hasAny } = known.cache.volumes
    const end = this.#to
    const towardX = this.#paceX > 0 ? 1 : -1
    const towardZ = this.#paceZ > 0 ? 1 : -1
    const strideX = towardX * BLOCK_CELLS * this.#paceX
    const strideZ = towardZ * BLOCK_CELLS * this.#paceZ
    let start = this.#from
    let blockX = Math.floor((x + start * this.stepX) / BLOCK_CELLS) | 0
    let blockZ = Math.floor((z + start * this.stepZ) / BLOCK_CELLS) | 0
    let leaveX = ((towardX > 0 ? blockX + 1 : blockX) * BLOCK_CELLS - x) * this.#paceX
    let leaveZ = ((towardZ > 0 ? blockZ + 1 : blockZ) * BLOCK_CELLS - z) * this.#paceZ
    for (;;) {
      const sectorX = blockX >> SECTOR_SHIFT
      const sectorZ = blockZ >> SECTOR_SHIFT
      const sector = known.sector(sectorX, sectorZ)
      const { bounds } = sector
      while (blockX >> SECTOR_SHIFT === sectorX && blockZ >> SECTOR_SHIFT === sectorZ) {
        const leavesByX = leaveX < leaveZ
        const leave = clamp(leavesByX ? leaveX : leaveZ, start, end)
        const low = y + stepY * (stepY < 0 ? leave : start)
        if (hasAny || this.#side <= 0 || low <= bounds[boundsIndex(blockX, blockZ) + 1]) {
          this.#from = start
          this.#to = leave
          if (this.#nearGround(known, sector, blockX, blockZ)) return true
        }
        if (leave >= end) return false
        start = leave
        if (leavesByX) {
          blockX += towardX
          leaveX += strideX
        } else {
          blockZ += towardZ
          leaveZ += strideZ
        }
      }
    }
  }

  /** In one block, where the ray is not known to pass over all there is. */
  #nearGround(known: RayBounds, sector: Sector, blockX: number, blockZ: number): boolean {
    const { y, stepY } = this
    const { cache } = known
    const { edits, volumes } = cache
    const { bounds } = sector
    const at = boundsIndex(blockX, blockZ)
    if (!sector.isEstimated && bounds[at] === -Infinity && ++this.#opened > BLOCKS_BEFORE_ESTIMATING)
      known.estimate(sector)

    const low = y + stepY * (stepY < 0 ? this.#to : this.#from)
    const high = y + stepY * (stepY < 0 ? this.#from : this.#to)
    const passes = low > bounds[at + 1] ? 1 : high < bounds[at] ? -1 : 0
    let isHit = false
    if (passes !== 0 && passes !== -this.#side) this.#side = passes
    else isHit = this.#throughBlock(cache, known.openBlock(blockX, blockZ, bounds, at), blockX, blockZ)
    if (!volumes.hasAny) return isHit
    const isLow = low <= bounds[at + 1] + volumes.headroom - (edits?.minLift ?? 0)
    // A block is half a chunk wide.
    if (!isLow && !edits?.isCarvedNear(blockX >> 1, blockZ >> 1)) return isHit
    return this.#throughVolumes(volumes, isHit ? this.distance : Infinity) || isHit
  }

  /** Follows the ray from one vertex of the grid to the next, for a hit before `limit`. */
  #throughVolumes(volumes: VolumeCache, limit: number): boolean {
    const { x, z } = this
    const end = Math.min(this.#to, limit)
    const towardX = Math.sign(this.#paceX)
    const towardZ = Math.sign(this.#paceZ)
    let column = Math.round(x + this.#from * this.stepX) | 0
    let row = Math.round(z + this.#from * this.stepZ) | 0
    for (;;) {
      const leaveX = (column + towardX / 2 - x) * this.#paceX
      const leaveZ = (row + towardZ / 2 - z) * this.#paceZ
      const leave = Math.min(leaveX, leaveZ, end)
      const farthest = Math.min(leave + 1e-6, limit)
      const distance = hitAround(volumes, this, column, row, 0, farthest)
      if (distance < farthest) {
        this.distance = distance
        return true
      }
      if (leave >= end) return false
      if (leaveX < leaveZ) column += towardX
      else row += towardZ
    }
  }

  #throughBlock({ heights, slabs, volumes }: GroundCache, slot: number, blockX: number, blockZ: number): boolean {
    const { y, stepX, stepY, stepZ } = this
    const x = this.x - blockX * BLOCK_CELLS
    const z = this.z - blockZ * BLOCK_CELLS
    const end = this.#to
    let start = this.#from

    // Cells are walked only from where the ray enters the block's slab.
    const slab = SLAB_SIZE * slot
    const climb = stepY - stepX * slabs[slab + 2] - stepZ * slabs[slab + 3]
    const leveled = y - x * slabs[slab + 2] - z * slabs[slab + 3] + start * climb
    const over = leveled - slabs[slab + 5] - SLAB_ROOM
    const under = leveled - slabs[slab + 4] + SLAB_ROOM
    const outside = over > 0 ? 1 : under < 0 ? -1 : 0
    if (outside !== 0 && outside !== -this.#side) {
      this.#side = outside
      if (outside * climb >= 0) return false
      start -= (outside > 0 ? over : under) / climb
      if (start > end) return false
    }

    const diagonalPace = paceOf(stepX + stepZ)
    const aheadX = this.#paceX > 0 ? 1 : 0
    const aheadZ = this.#paceZ > 0 ? 1 : 0
    let i = clamp(Math.floor(x + start * stepX) | 0, 0, BLOCK_CELLS - 1) | 0
    let j = clamp(Math.floor(z + start * stepZ) | 0, 0, BLOCK_CELLS - 1) | 0
    while (i >= 0 && i < BLOCK_CELLS && j >= 0 && j < BLOCK_CELLS) {
      const leaveX = (i + aheadX - x) * this.#paceX
      const leaveZ = (j + aheadZ - z) * this.#paceZ
      const leavesByX = leaveX < leaveZ
      const leave = clamp(leavesByX ? leaveX : leaveZ, start, end)
      const at = slot * BLOCK_SIZE + (j + 1) * BLOCK_ROW + i + 1
      const u = x - i
      const v = z - j
      const diagonal = clamp((1 - u - v) * diagonalPace, start, leave)
      for (let stop = diagonal > start ? diagonal : leave; ; stop = leave) {
        const before = y + start * stepY - onTriangles(heights, at, BLOCK_ROW, u + start * stepX, v + start * stepZ)
        const after = y + stop * stepY - onTriangles(heights, at, BLOCK_ROW, u + stop * stepX, v + stop * stepZ)
        this.#side ||= before < 0 ? -1 : 1
        if (this.#side * before <= 0 || this.#side * after <= 0) {
          if (!volumes.isHole(blockX * BLOCK_CELLS + i, blockZ * BLOCK_CELLS + j)) {
            this.distance = this.#side * before <= 0 ? start : start + ((stop - start) * before) / (before - after)
            this.#faceOf(heights, at, u + v + ((start + stop) / 2) * (stepX + stepZ) > 1 ? 1 : 0)
            return true
          }
          this.#side = 0
          break
        }
        if (stop === leave) break
        start = stop
      }
      if (leave >= end) break
      if (leavesByX) i += 2 * aheadX - 1
      else j += 2 * aheadZ - 1
      start = leave
    }
    return false
  }

  /** Takes the normal of a cell's north-west triangle, or with `far` of its other one. */
  #faceOf(heights: Float32Array, at: number, far: 0 | 1): void {
    this.normal[0] = heights[at + far * BLOCK_ROW] - heights[at + far * BLOCK_ROW + 1]
    this.normal[1] = 1
    this.normal[2] = heights[at + far] - heights[at + far + BLOCK_ROW]
  }
}
