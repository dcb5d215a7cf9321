import * as v from 'valibot'
import { oneOf } from './errors.ts'
import { callback, type Frozen, fraction, height, integer, list, number, numbers, object } from './fields.ts'
import { heightmapFields } from './heightmap.ts'
import { partsOf } from './shape-parts.ts'

/** Metres of height at a world position. It must give the same answer every time. */
export type HeightFunction = (x: number, z: number) => number

const wavelength = number(0.01, 1e7)
/** Shapes with equal settings share their noise; another `seed` gives a shape its own. */
const seed = v.optional(integer(0, 1e9), 0)

const noise = <const T extends string>(type: T) =>
  object({
    type: v.literal(type),
    octaves: v.optional(integer(1, 16), 6),
    wavelength: v.optional(wavelength, 2048),
    amplitude: v.optional(height, 200),
    base: v.optional(height, 0),
    gain: v.optional(fraction, 0.5),
    lacunarity: v.optional(number(1, 8), 2),
    seed,
  })

const leaves = [
  noise('fbm'),
  noise('ridged'),
  noise('billow'),
  object({
    type: v.literal('dunes'),
    wavelength: v.optional(wavelength, 160),
    amplitude: v.optional(height, 18),
    angle: v.optional(number(-360, 360), 0),
    seed,
  }),
] as const

const warp = {
  type: v.literal('warp'),
  amount: v.optional(number(0, 1e5), 200),
  wavelength: v.optional(wavelength, 2048),
  octaves: v.optional(integer(1, 4), 2),
  seed,
}
const erode = {
  type: v.literal('erode'),
  wavelength: v.optional(wavelength, 600),
  strength: v.optional(number(0, 4), 1),
  octaves: v.optional(integer(1, 8), 5),
  seed,
}
const terrace = {
  type: v.literal('terrace'),
  step: v.optional(number(0.01, 1e5), 40),
  sharpness: v.optional(fraction, 0.6),
}
const curve = {
  type: v.literal('curve'),
  points: v.pipe(
    list(numbers(2, height), 2, 32),
    v.check(
      (points) => points.every(([input], i) => i === 0 || input > points[i - 1][0]),
      'sort the [input, output] pairs by input, with no input twice',
    ),
  ),
}

type Input<T extends v.ObjectEntries> = v.InferInput<v.ObjectSchema<T, undefined>>
type Output<T extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<T, undefined>>
type Leaf = (typeof leaves)[number]

/** A height field: a constant, a function, noise, or shapes combined. */
export type ShapeInput =
  | number
  | HeightFunction
  | v.InferInput<Leaf>
  | ((Input<typeof warp> | Input<typeof erode> | Input<typeof terrace> | Input<typeof curve>) & { shape: ShapeInput })
  | (Input<typeof heightmapFields> & { outside?: ShapeInput })
  | { type: 'sum'; shapes: readonly ShapeInput[] }
  | { type: 'mask'; mask: ShapeInput; inside: ShapeInput; outside?: ShapeInput }

export type Shape = Frozen<ShapeOutput>

type ShapeOutput =
  | number
  | HeightFunction
  | v.InferOutput<Leaf>
  | ((Output<typeof warp> | Output<typeof erode> | Output<typeof terrace> | Output<typeof curve>) & {
      shape: ShapeOutput
    })
  | (Output<typeof heightmapFields> & { outside?: ShapeOutput })
  | { type: 'sum'; shapes: readonly ShapeOutput[] }
  | { type: 'mask'; mask: ShapeOutput; inside: ShapeOutput; outside: ShapeOutput }

export type ShapeOf<T extends string> = Extract<Shape, { type: T }>

const heightFunction = callback<HeightFunction>('(x, z) => height')

const part: v.GenericSchema<ShapeInput, Shape> = v.lazy((input) => {
  if (typeof input === 'function') return heightFunction
  if (typeof input === 'number') return height
  return typeof input === 'object' ? described : anyData
})

const kinds = [
  ...leaves,
  object({ ...warp, shape: part }),
  object({ ...erode, shape: part }),
  object({ ...terrace, shape: part }),
  object({ ...curve, shape: part }),
  object({ ...heightmapFields, outside: v.optional(part) }),
  object({ type: v.literal('sum'), shapes: list(part, 1, 16) }),
  object({ type: v.literal('mask'), mask: part, inside: part, outside: v.optional(part, 0) }),
] as const

const described = v.variant('type', kinds, oneOf(kinds.map((kind) => kind.entries.type.literal)))
const anyData = v.union([height, described], 'use a number, a function, or an object such as { type: "fbm" }')

const MAX_PARTS = 256

/** Also false for a shape that contains itself. */
function hasFewParts(shape: unknown): boolean {
  const all = [shape]
  for (let i = 0; i < all.length && all.length <= MAX_PARTS; i++) all.push(...partsOf(all[i]))
  return all.length <= MAX_PARTS
}

const tooLarge = v.never(`use at most ${MAX_PARTS} parts in one shape`)

/** Each warp or erosion reads what is inside it more than once, so the work multiplies with their depth. */
const MAX_REREADS = 6

const rereadsOf = (shape: unknown): number =>
  Number(['warp', 'erode'].includes(Object(shape).type)) + Math.max(0, ...partsOf(shape).map(rereadsOf))

const tooDeep = v.never(`nest at most ${MAX_REREADS} warps and erosions inside one another`)

export const shape: v.GenericSchema<ShapeInput, Shape> = v.lazy((input) =>
  !hasFewParts(input) ? tooLarge : rereadsOf(input) > MAX_REREADS ? tooDeep : part,
)
