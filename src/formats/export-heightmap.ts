import type { EntityId, World } from 'bitecs'
import { encode } from 'fast-png'
import * as v from 'valibot'
import { terrainStore } from '../components/terrain.ts'
import { refuse } from '../config/errors.ts'
import { choice, number, numbers, object } from '../config/fields.ts'
import { REACH_LIMIT } from '../config/limits.ts'
import { validate } from '../config/validate.ts'
import { editsOf } from '../edits/terrain-edits.ts'
import { GroundCache } from '../land/ground-cache.ts'
import { rangeOf } from '../land/math.ts'
import { topAt } from '../queries/floor.ts'
import { viewOf } from './bytes.ts'
import { checkSize } from './heightmap-options.ts'
import { inSlices, progressFields } from './progress.ts'

const corner = numbers(2, number(-REACH_LIMIT, REACH_LIMIT))

const exportOptions = object({
  /** Corners as `[x, z]`. The first sample is at `min`. */
  min: corner,
  max: corner,
  /** Metres between samples. By default, the terrain's cell size. */
  cellSize: v.optional(number(1e-3, 1e6)),
  /** RAW is little-endian. */
  format: v.optional(choice(['png', 'raw16']), 'png'),
  ...progressFields,
})

export type ExportOptions = v.InferInput<typeof exportOptions>

export interface ExportedHeightmap {
  bytes: Uint8Array
  width: number
  height: number
  cellSize: number
  /** The metres that 0 and 65535 stand for. */
  range: [min: number, max: number]
}

/** Samples go in squares of this side, which the ground cache holds whole. */
const SQUARE = 64

/** `heightAt` over a region, as the ground is at the call, in 16 bits. */
export async function exportHeightmap(
  world: World,
  terrain: EntityId,
  options: ExportOptions,
): Promise<ExportedHeightmap> {
  const record = terrainStore(world).get(terrain)
  const valid = validate(exportOptions, options, 'the options')
  const { min, max, cellSize = record.config.cellSize } = valid
  const [width, height] = [0, 1].map((axis) => Math.floor((max[axis] - min[axis]) / cellSize + 1e-9) + 1)
  if (width < 1 || height < 1) refuse('max', max, 'use a corner with no lower x or z than min')
  checkSize(width, height)

  const ground = new GroundCache(record.land, editsOf(record).layer.snapshot())
  const heights = new Float32Array(width * height)
  const across = Math.ceil(width / SQUARE)
  await inSlices(valid, [0, 0.6], across * Math.ceil(height / SQUARE), (square) => {
    const [left, top] = [(square % across) * SQUARE, Math.floor(square / across) * SQUARE]
    for (let j = top; j < Math.min(top + SQUARE, height); j++) {
      for (let i = left; i < Math.min(left + SQUARE, width); i++)
        heights[j * width + i] = topAt(ground, min[0] + i * cellSize, min[1] + j * cellSize)
    }
  })

  const range = rangeOf(heights, heights.length)
  const stepsAMetre = 65535 / (range[1] - range[0] || 1)
  const data = new Uint16Array(heights.length)
  let bytes: Uint8Array = new Uint8Array(data.buffer)
  const view = viewOf(bytes)
  await inSlices(valid, [0.6, 0.65], height, (row) => {
    for (let i = row * width; i < (row + 1) * width; i++)
      view.setUint16(2 * i, Math.round((heights[i] - range[0]) * stepsAMetre), true)
  })
  await inSlices(valid, [0.65, 1], Number(valid.format === 'png'), () => {
    bytes = encode({ width, height, data, depth: 16, channels: 1 })
  })
  valid.onProgress?.(1)
  return { bytes, width, height, cellSize, range }
}
