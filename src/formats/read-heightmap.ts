import { refuse, TerrainError } from '../config/errors.ts'
import type { Heightmap } from '../config/heightmap.ts'
import { validate } from '../config/validate.ts'
import { asBytes, type Bytes, startsWith } from './bytes.ts'
import { type Decoded, type ReadOptions, readOptions, type ValidReadOptions } from './heightmap-options.ts'
import { decodePng } from './png-heights.ts'
import { inSlices } from './progress.ts'
import { decodeRaw } from './raw-heights.ts'

/** Floats beyond this are how GIS tools mark no data. */
const ABSURD = 1e30

function decode(bytes: Uint8Array, options: ValidReadOptions): Decoded {
  const { format } = options
  const isRaw = format === 'raw16' || format === 'raw32' || format === 'hgt'
  if (bytes.length === 0) throw new TerrainError('the file is empty')
  if (startsWith(bytes, '\x89PNG\r\n'))
    return isRaw ? refuse('format', format, 'this is a PNG, so leave it out') : decodePng(bytes, options)
  if (isRaw) return decodeRaw(bytes, format, options)
  if (startsWith(bytes, 'II*\0') || startsWith(bytes, 'MM\0*')) {
    throw new TerrainError('this is a TIFF; decode it with the geotiff package, and use its array as the source')
  }
  if (startsWith(bytes, '\xff\xd8\xff')) throw new TerrainError('this is a JPEG; convert it to a grey PNG')
  throw new TerrainError('this is not a PNG; if it is a RAW file, give format: "raw16", "raw32" or "hgt"', {
    path: 'format',
  })
}

function markVoids(row: Float32Array, noData: number): void {
  for (let i = 0; i < row.length; i++) if (row[i] === noData || Math.abs(row[i]) > ABSURD) row[i] = Number.NaN
}

function rescale(row: Float32Array, min: number, max: number, fullScale: number): void {
  for (let i = 0; i < row.length; i++) row[i] = min + ((max - min) * row[i]) / fullScale
}

/** Decodes a heightmap file. Rows are in file order; values are metres where the format has them, and NaN is no data. */
export async function readHeightmap(bytes: Bytes, options: ReadOptions = {}): Promise<Heightmap> {
  const valid = validate(readOptions, options, 'the options')
  let decoded!: Decoded
  await inSlices(valid, [0, 0.9], 1, () => {
    decoded = decode(asBytes(bytes), valid)
  })
  const { width, height, fullScale, readRow } = decoded
  if (valid.range && !fullScale) refuse('range', valid.range, 'this format stores metres, so leave it out')

  const noData = Math.fround(valid.noData ?? Number.NaN)
  const values = new Float32Array(width * height)
  await inSlices(valid, [0.9, 1], height, (row) => {
    const out = values.subarray(row * width, (row + 1) * width)
    readRow(out, row)
    if (!fullScale || valid.noData !== undefined) markVoids(out, noData)
    if (fullScale && valid.range) rescale(out, valid.range[0], valid.range[1], fullScale)
  })
  valid.onProgress?.(1)
  return { width, height, values }
}
