import * as v from 'valibot'
import { height, integer, number, numbers, object } from './fields.ts'
import { MAX_HEIGHTMAP_SAMPLES, MAX_HEIGHTMAP_SIDE } from './limits.ts'

export type SampleArray =
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint8ClampedArray
  | Uint16Array
  | Uint32Array

/** Rows along +X, one after another along +Z. NaN is no data. */
export interface Heightmap<Values = Float32Array> {
  width: number
  height: number
  values: Values
}

const VALUES_FIX = 'use a typed array or an array of numbers'
const side = integer(1, MAX_HEIGHTMAP_SIDE)

/** A typed array is held as it is, because a copy would double the memory of a large map. */
const values = v.pipe(
  v.custom<SampleArray | readonly number[]>(
    (input) => !(Object(input).length > MAX_HEIGHTMAP_SAMPLES),
    `use at most ${MAX_HEIGHTMAP_SAMPLES} samples`,
  ),
  v.custom<SampleArray | readonly number[]>(
    (input) =>
      Array.isArray(input)
        ? input.every((value) => typeof (value ?? 0) === 'number')
        : typeof Object(input)[0] === 'number',
    VALUES_FIX,
  ),
  v.transform((input) =>
    ArrayBuffer.isView(input) ? input : Float32Array.from(input, (value) => value ?? Number.NaN),
  ),
)

const map = v.pipe(
  object({ width: side, height: side, values }),
  v.forward(
    v.check(
      ({ width, height, values }) => values.length === width * height,
      ({ input }) => `it has ${input.values.length} numbers, but this size needs ${input.width * input.height}`,
    ),
    ['values'],
  ),
)

const notAMap = v.never('use { width, height, values }, as from await readHeightmap(bytes)')
/** A URL, a file's bytes and a promise are the likely mistakes. */
const source = v.lazy((input) => (input === undefined || 'width' in Object(input) ? map : (notAMap as never)))

const cell = number(1e-3, 1e6)
const cells = numbers<readonly [x: number, z: number]>(2, cell)

/** All of a heightmap shape but `outside`, which is another shape. */
export const heightmapFields = {
  type: v.literal('heightmap'),
  source,
  /** Metres between samples, along both axes or along each. */
  cellSize: v.optional(
    v.lazy((input) => (typeof input === 'number' ? cell : input === undefined ? v.union([cell, cells]) : cells)),
    1,
  ),
  /** The world x and z of the first sample. */
  origin: v.optional(numbers<readonly [x: number, z: number]>(2, number(-1e7, 1e7)), [0, 0]),
  /** Metres are `base + scale × value`. */
  scale: v.optional(number(-1e6, 1e6), 1),
  base: v.optional(height, 0),
  /** A value that means no data, as NaN does. */
  noData: v.optional(v.pipe(v.number('use a finite number'), v.finite('use a finite number'))),
  /** The slope of the noise that is added between samples. */
  detail: v.optional(number(0, 2), 0),
  tile: v.optional(v.union([v.boolean(), v.literal('mirror')], 'use false, true or "mirror"'), false),
  /** Metres beyond the rim over which the map gives way to `outside`. */
  blend: v.optional(number(0, 1e6), 0),
}
