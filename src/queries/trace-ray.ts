import { onTriangles } from '../land/cell.ts'
import { BLOCK_CELLS, BLOCK_ROW, boundsIndex, type GroundCache, SECTOR_SHIFT } from '../land/ground-cache.ts'
import { clamp } from '../land/math.ts'
import type { VolumeCache } from '../land/volume/volume-cache.ts'
import { hitAround, type Ray } from './volume-hit.ts'

/** A ray that has opened this many unknown blocks is a long one, and has whole sectors estimated instead. */
const BLOCKS_BEFORE_ESTIMATING = 4
/** Cells under the lowest ground. */
const DEEPEST_CAVE = 1024

/** The distance at which a ray crosses `line`, or `Infinity` if it runs along it. */
const crossing = (line: number, start: number, step: number): number => (step === 0 ? Infinity : (line - start) / step)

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
  /** 1 for a ray that starts above the ground, −1 for one below, 0 until that is known. */
  side = 0
  readonly normal = new Float64Array(3)

  /** Metres to the hit, or `Infinity`. */
  trace(cache: GroundCache, maxDistance: number): number {
    const { x, y, z, stepX, stepY, stepZ } = this
    // The room covers rounding to float32, and keeps a flat world inside.
    const { envelope, edits, volumes } = cache
    const { hasAny, headroom } = volumes
    const carved = edits?.carved
    const lowest = envelope.min + (edits?.minLift ?? 0) - (headroom > 0 ? DEEPEST_CAVE * cache.cellSize : 0)
    const min = Math.min(lowest, carved?.min ?? Infinity) - 0.2
    const max = Math.max(envelope.max + (edits?.maxLift ?? 0) + headroom, carved?.max ?? -Infinity) + 0.2
    let start = 0
    let end = maxDistance
    this.side = y > max ? 1 : y < min ? -1 : 0
    if (stepY !== 0) {
      start = Math.max(0, crossing(stepY > 0 ? min : max, y, stepY))
      end = Math.min(end, crossing(stepY > 0 ? max : min, y, stepY))
    } else if (this.side !== 0) {
      return Infinity
    }
    if (start > end) return Infinity

    let blockX = Math.floor((x + start * stepX) / BLOCK_CELLS) | 0
    let blockZ = Math.floor((z + start * stepZ) / BLOCK_CELLS) | 0
    for (let opened = 0; ; ) {
      const leaveX = crossing((stepX > 0 ? blockX + 1 : blockX) * BLOCK_CELLS, x, stepX)
      const leaveZ = crossing((stepZ > 0 ? blockZ + 1 : blockZ) * BLOCK_CELLS, z, stepZ)
      const leave = clamp(Math.min(leaveX, leaveZ), start, end)
      const low = y + stepY * (stepY < 0 ? leave : start)
      const high = y + stepY * (stepY < 0 ? start : leave)

      const sector = cache.sector(blockX >> SECTOR_SHIFT, blockZ >> SECTOR_SHIFT)
      const { bounds } = sector
      const at = boundsIndex(blockX, blockZ)
      if (!sector.isEstimated && bounds[at] === -Infinity && ++opened > BLOCKS_BEFORE_ESTIMATING) cache.estimate(sector)

      const passes = low > bounds[at + 1] ? 1 : high < bounds[at] ? -1 : 0
      let distance = Infinity
      if (passes !== 0 && passes !== -this.side) this.side = passes
      else
        distance = this.#throughBlock(cache, cache.openBlock(blockX, blockZ, bounds, at), blockX, blockZ, start, leave)
      // A block is half a chunk wide.
      if (
        hasAny &&
        (low <= bounds[at + 1] + headroom - (edits?.minLift ?? 0) || edits?.isCarvedNear(blockX >> 1, blockZ >> 1))
      ) {
        distance = this.#throughVolumes(volumes, start, leave, distance)
      }
      if (distance !== Infinity) return distance
      if (leave >= end) return Infinity
      if (leaveX < leaveZ) blockX += stepX > 0 ? 1 : -1
      else blockZ += stepZ > 0 ? 1 : -1
      start = leave
    }
  }

  /** Follows the ray from one vertex of the grid to the next. It returns `limit` if it hits nothing before that. */
  #throughVolumes(volumes: VolumeCache, start: number, end: number, limit: number): number {
    const { x, z, stepX, stepZ } = this
    let column = Math.round(x + start * stepX) | 0
    let row = Math.round(z + start * stepZ) | 0
    for (;;) {
      const leaveX = crossing(stepX > 0 ? column + 0.5 : column - 0.5, x, stepX)
      const leaveZ = crossing(stepZ > 0 ? row + 0.5 : row - 0.5, z, stepZ)
      const leave = Math.min(leaveX, leaveZ, end, limit)
      const farthest = Math.min(leave + 1e-6, limit)
      const distance = hitAround(volumes, this, column, row, 0, farthest)
      if (distance < farthest) return distance
      if (leave >= Math.min(end, limit)) return limit
      if (leaveX < leaveZ) column += stepX > 0 ? 1 : -1
      else row += stepZ > 0 ? 1 : -1
    }
  }

  #throughBlock(
    { heights, volumes }: GroundCache,
    first: number,
    blockX: number,
    blockZ: number,
    start: number,
    end: number,
  ): number {
    const { y, stepX, stepY, stepZ } = this
    const x = this.x - blockX * BLOCK_CELLS
    const z = this.z - blockZ * BLOCK_CELLS
    let i = clamp(Math.floor(x + start * stepX), 0, BLOCK_CELLS - 1) | 0
    let j = clamp(Math.floor(z + start * stepZ), 0, BLOCK_CELLS - 1) | 0
    while (i >= 0 && i < BLOCK_CELLS && j >= 0 && j < BLOCK_CELLS) {
      const leaveX = crossing(stepX > 0 ? i + 1 : i, x, stepX)
      const leaveZ = crossing(stepZ > 0 ? j + 1 : j, z, stepZ)
      const leave = clamp(Math.min(leaveX, leaveZ), start, end)
      const at = first + j * BLOCK_ROW + i
      const low = y + stepY * (stepY < 0 ? leave : start)
      const isOver =
        low > heights[at] && low > heights[at + 1] && low > heights[at + BLOCK_ROW] && low > heights[at + BLOCK_ROW + 1]
      if (isOver && this.side >= 0) {
        this.side = 1
      } else {
        const diagonal = clamp(crossing(1, x - i + z - j, stepX + stepZ), start, leave)
        let distance = diagonal > start ? this.#overTriangle(heights, at, x - i, z - j, start, diagonal) : Infinity
        if (distance === Infinity) distance = this.#overTriangle(heights, at, x - i, z - j, diagonal, leave)
        if (distance !== Infinity) {
          if (!volumes.isHole(blockX * BLOCK_CELLS + i, blockZ * BLOCK_CELLS + j)) return distance
          this.side = 0
        }
      }
      if (leave >= end) break
      if (leaveX < leaveZ) i += stepX > 0 ? 1 : -1
      else j += stepZ > 0 ? 1 : -1
      start = leave
    }
    return Infinity
  }

  /** `u` and `v` are the ray's origin, from the corner of the cell at `at`. */
  #overTriangle(heights: Float32Array, at: number, u: number, v: number, start: number, end: number): number {
    const { y, stepX, stepY, stepZ } = this
    const before = y + start * stepY - onTriangles(heights, at, BLOCK_ROW, u + start * stepX, v + start * stepZ)
    const after = y + end * stepY - onTriangles(heights, at, BLOCK_ROW, u + end * stepX, v + end * stepZ)
    this.side ||= before < 0 ? -1 : 1
    if (this.side * before > 0 && this.side * after > 0) return Infinity

    const middle = (start + end) / 2
    const far = u + v + middle * (stepX + stepZ) > 1 ? 1 : 0
    this.normal[0] = heights[at + far * BLOCK_ROW] - heights[at + far * BLOCK_ROW + 1]
    this.normal[1] = 1
    this.normal[2] = heights[at + far] - heights[at + far + BLOCK_ROW]
    return this.side * before <= 0 ? start : start + ((end - start) * before) / (before - after)
  }
}
