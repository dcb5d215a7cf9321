import { TerrainError } from '../config/errors.ts'
import { viewOf } from './bytes.ts'
import { checkSize, type Decoded, type ValidReadOptions } from './heightmap-options.ts'

type Reader = (index: number) => number

const SRTM_VOID = -32768
/** How many times smoother one reading must be than another, for the bytes to tell. */
const CLEARLY = 3
const PROBES = 20000

function readerOf(view: DataView, format: string, isLittle: boolean): Reader {
  if (format === 'raw32') return (index) => view.getFloat32(4 * index, isLittle)
  if (format === 'raw16') return (index) => view.getUint16(2 * index, isLittle)
  return (index) => (view.getInt16(2 * index, isLittle) === SRTM_VOID ? Number.NaN : view.getInt16(2 * index, isLittle))
}

/** An odd stride does not keep to a few columns of a map whose width is a power of two. */
const strideOf = (count: number): number => Math.floor(count / PROBES) | 1

/** The mean difference between samples `step` apart, over some thousands of them. No-data counts for nothing. */
function roughness(read: Reader, count: number, step: number): number {
  let sum = 0
  for (let i = 0; i + step < count; i += strideOf(count)) {
    const difference = Math.abs(read(i + step) - read(i))
    if (difference < 1e30) sum += difference / (count - step)
  }
  return sum
}

const needs = (option: string, why: string): TerrainError =>
  new TerrainError(`${why}; give the option ${option}`, { path: option.split(/\W/)[0] })

const isHeight = (value: number): boolean => Math.abs(value) > 1e-9 && Math.abs(value) < 1e7

/** How many samples could be heights by `read` and not by `other`. Most swapped floats are vast or minute. */
function heightsOnlyIn(read: Reader, other: Reader, count: number): number {
  let sum = 0
  for (let i = 0; i < count; i += strideOf(count)) sum += Number(isHeight(read(i)) && !isHeight(other(i)))
  return sum
}

/** Ground is smooth, and the same bytes in the other order are noise. */
function isLittleEndian(view: DataView, format: string, count: number): boolean {
  const readers = [true, false].map((isLittle) => readerOf(view, format, isLittle))
  if (format === 'raw32') {
    const [little, big] = readers.map((read, i) => heightsOnlyIn(read, readers[1 - i], count))
    if (Math.max(little, big) > CLEARLY ** 2 * Math.min(little, big)) return little > big
  }
  const [little, big] = readers.map(
    (read) => roughness(read, count, 1) / roughness(read, count, (count >> 1) - (count >> 3)),
  )
  if (little * CLEARLY < big || big * CLEARLY < little) return little < big
  for (let i = 0; i < count; i++) {
    if (!Object.is(readers[0](i), readers[1](i)))
      throw needs('byteOrder: "little" or "big"', "the bytes do not tell the RAW file's byte order")
  }
  return true
}

/** 512 × 128 samples are as many as 256², but read as that, no row resembles the next. */
function looksSquare(read: Reader, side: number): boolean {
  const count = side * side
  const asSquare = roughness(read, count, side)
  for (let width = Math.max(2, Math.ceil(side / 8)); width <= 8 * side && width < count; width++) {
    if (count % width === 0 && roughness(read, count, width) * 1.2 < asSquare) return false
  }
  return true
}

export function decodeRaw(bytes: Uint8Array, format: 'raw16' | 'raw32' | 'hgt', options: ValidReadOptions): Decoded {
  const sampleBytes = format === 'raw32' ? 4 : 2
  const count = bytes.length / sampleBytes
  const width = options.width ?? count / (options.height ?? Math.sqrt(count))
  const height = options.height ?? count / width
  const isGuessed = options.width === undefined && options.height === undefined
  if (!Number.isInteger(count))
    throw new TerrainError(`the file is truncated: ${bytes.length} bytes are no whole number of samples`)
  if (!Number.isInteger(width) || !Number.isInteger(height) || width * height !== count) {
    if (isGuessed) throw needs('width', `the file has ${count} samples, so it is truncated or not square`)
    throw new TerrainError(
      `the file has ${count} samples, which does not fit the width and height given; is it truncated?`,
    )
  }
  checkSize(width, height)

  const view = viewOf(bytes)
  const order = options.byteOrder ?? (format === 'hgt' ? 'big' : undefined)
  const read = readerOf(view, format, order ? order === 'little' : isLittleEndian(view, format, count))
  if (isGuessed && format !== 'hgt' && !looksSquare(read, width))
    throw needs('width', `the file does not look like ${width} × ${height} samples`)

  function readRow(out: Float32Array, row: number): void {
    for (let i = 0; i < width; i++) out[i] = read(row * width + i)
  }
  return { width, height, readRow, fullScale: format === 'raw16' ? 65535 : undefined }
}
