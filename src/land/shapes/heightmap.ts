import { refuse } from '../../config/errors.ts'
import { HEIGHT_LIMIT } from '../../config/limits.ts'
import type { HeightFunction, Shape, ShapeOf } from '../../config/shape.ts'
import { clamp, ease, wrap } from '../math.ts'
import { samplesOf } from './heightmap-samples.ts'

type MapShape = ShapeOf<'heightmap'>

const cellsOf = ({ cellSize }: MapShape): readonly number[] =>
  typeof cellSize === 'number' ? [cellSize, cellSize] : cellSize

/** The lowest and highest metres of the map itself. */
export function rangeOfMap({ source, noData, scale, base }: MapShape): number[] {
  const { min, max } = samplesOf(source, noData)
  if (min > max) refuse("a heightmap's values", source.values, 'none of them is a height')
  const range = [base + scale * min, base + scale * max].sort((a, b) => a - b)
  const absurd = range.find((metres) => Math.abs(metres) > HEIGHT_LIMIT)
  if (absurd) refuse('a height in a heightmap', absurd, 'give noData if that marks a void, or else a smaller scale')
  return range
}

const tangent = (before: number, after: number): number =>
  before * after > 0 ? (2 * before * after) / (before + after) : 0

/** A cubic from `b` to `c` that never leaves their range, so that a cliff in the map rings no pit or spike. */
function monotone(a: number, b: number, c: number, d: number, t: number): number {
  const start = tangent(b - a, c - b)
  const end = tangent(c - b, d - c)
  return b + t * (start + t * (3 * (c - b) - 2 * start - end + t * (start + end - 2 * (c - b))))
}

function interpolated(shape: MapShape): HeightFunction {
  const { source, origin, tile, scale, base } = shape
  const samples = samplesOf(source, shape.noData)
  const [cellX, cellZ] = cellsOf(shape)
  const [originX, originZ] = origin
  const { width, height } = source

  const indexIn = (index: number, count: number): number => {
    if (tile !== 'mirror') return tile ? wrap(index, count) : index
    return count - 1 - Math.abs(wrap(index, 2 * count - 2 || 1) - count + 1)
  }
  /** At a rim that does not tile, the slope carries on. */
  function along(
    position: number,
    count: number,
    read: (index: number, other: number) => number,
    other: number,
  ): number {
    const at = tile ? position : clamp(position, 0, count - 1)
    const index = Math.floor(at)
    const b = read(indexIn(index, count), other)
    if (at === index) return b
    const c = read(indexIn(index + 1, count), other)
    const a = tile || index > 0 ? read(indexIn(index - 1, count), other) : 2 * b - c
    const d = tile || index < count - 2 ? read(indexIn(index + 2, count), other) : 2 * c - b
    return monotone(a, b, c, d, at - index)
  }
  const sample = (i: number, j: number): number => samples.at(i, j)
  const inRow = (j: number, u: number): number => along(u, width, sample, j)
  return (x, z) => base + scale * along((z - originZ) / cellZ, height, inRow, (x - originX) / cellX)
}

/** 1 on the map, and 0 from `blend` beyond its rim. */
function footprint(shape: MapShape): HeightFunction {
  const { source, origin, blend } = shape
  const [cellX, cellZ] = cellsOf(shape)
  const beyond = (metres: number, length: number): number => metres - clamp(metres, 0, length)
  return (x, z) => {
    const dx = beyond(x - origin[0], (source.width - 1) * cellX)
    const dz = beyond(z - origin[1], (source.height - 1) * cellZ)
    // A hair's width keeps the rim's own samples on the map, whatever the rounding.
    return 1 - ease((Math.sqrt(dx * dx + dz * dz) - 1e-6) / (blend + 1e-9))
  }
}

/** Noise from the map's own resolution down to the terrain's. */
export function detailOf(shape: MapShape): Shape {
  const wavelength = 2 * Math.max(...cellsOf(shape))
  if (shape.detail === 0) return 0
  // An octave's slope is about three times its amplitude over its wavelength, and several add up.
  return {
    type: 'fbm',
    wavelength,
    amplitude: (shape.detail * wavelength) / 6,
    octaves: 12,
    gain: 0.5,
    lacunarity: 2,
    base: 0,
    seed: 97,
  }
}

/** A heightmap, as the simpler shapes that it stands for. */
export function expandHeightmap(shape: MapShape): Shape {
  const [lowest] = rangeOfMap(shape)
  const inside: Shape = { type: 'sum', shapes: [interpolated(shape), detailOf(shape)] }
  return shape.tile ? inside : { type: 'mask', mask: footprint(shape), inside, outside: shape.outside ?? lowest }
}
