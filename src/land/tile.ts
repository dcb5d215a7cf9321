import { sharesOf } from './biome-weights.ts'
import { type Grid, padded } from './grid.ts'
import { toHalfFloat } from './half-float.ts'
import type { Land } from './land.ts'
import { DEGREES } from './math.ts'
import { fillHeights } from './overlay.ts'

/** Cells along a chunk's side. */
export const CHUNK_CELLS = 32
export const CHUNK_VERTICES = CHUNK_CELLS + 1
/** Beyond level 0, shading has twice the resolution of the triangles. */
export const SURFACE_SAMPLES = 2 * CHUNK_CELLS + 1
/** Curvature is the bend over this many metres, or over one sample where they lie farther apart. */
const CURVATURE_SPAN = 8

/** A chunk's place in the quadtree. It spans `CHUNK_CELLS × 2^level` level-0 cells. */
export interface Square {
  level: number
  x: number
  z: number
}

/** A chunk's generated data. A worker's arrays share one buffer. Quadrant q lies at x = q & 1, z = q >> 1. */
export interface Tile {
  /** The heights on `gridOfTile`, which all else about the shape comes from. */
  samples: Float32Array
  /** Those at the vertices. */
  heights: Float32Array
  /** The lowest and highest height of each quadrant. */
  bounds: Float32Array
  /** For each quadrant, a bit for each biome in it, and then one for each channel of paint. */
  masks: Uint32Array
  /** Half floats for each surface sample: dh/dx, dh/dz, curvature in degrees, slope variance. */
  surface: Uint16Array
  /** Weights at each vertex, as one RGBA image for every four biomes. */
  biomeWeights: Uint8Array
  /** Where edits have reached it: the samples before them, and the shares of paint as two more images. */
  unedited?: Float32Array
  paint?: Uint8Array
  /** An edit changes the arrays in place, under a new tile. This counts those, and says what the last one changed. */
  edit?: { count: number; surface: Span | null; isPainted: boolean }
}

/** Columns and rows of samples, with both ends included. */
export interface Span {
  left: number
  top: number
  right: number
  bottom: number
}

/** Cells between the samples of a level's tiles. */
export const strideOf = (level: number): number => 1 << Math.max(0, level - 1)
export const surfaceSide = (level: number): number => (level === 0 ? CHUNK_VERTICES : SURFACE_SAMPLES)
export const biomeImages = (biomeCount: number): number => Math.ceil(biomeCount / 4)

/** Turns `4h − (the four neighbours)` into degrees of bend, positive on ridges. */
export const curvatureScale = (spacing: number): number =>
  (DEGREES * Math.max(CURVATURE_SPAN, spacing)) / (2 * spacing * spacing)

const VERTEX_COUNT = CHUNK_VERTICES * CHUNK_VERTICES
const HALF = CHUNK_CELLS / 2

/** One sample beyond each edge gives neighbours the same normals along it. */
export function gridOfTile({ level, x, z }: Square, cellSize: number): Grid {
  const side = surfaceSide(level)
  return padded(
    { x: x * (side - 1), z: z * (side - 1), width: side, depth: side, spacing: cellSize * strideOf(level) },
    1,
  )
}

/** The index in a tile's samples of the vertex at `i`, `j`. */
export const sampleIndex = (side: number, i: number, j: number): number =>
  ((j * (side - 1)) / CHUNK_CELLS + 1) * (side + 2) + (i * (side - 1)) / CHUNK_CELLS + 1

function allocateTile(side: number, biomeCount: number): Tile {
  const samples = (side + 2) * (side + 2)
  const words = samples + VERTEX_COUNT + 12
  const buffer = new ArrayBuffer(4 * words + 8 * side * side + 4 * VERTEX_COUNT * biomeImages(biomeCount))
  return {
    samples: new Float32Array(buffer, 0, samples),
    heights: new Float32Array(buffer, 4 * samples, VERTEX_COUNT),
    bounds: new Float32Array(buffer, 4 * (words - 12), 8),
    masks: new Uint32Array(buffer, 4 * (words - 4), 4),
    surface: new Uint16Array(buffer, 4 * words, 4 * side * side),
    biomeWeights: new Uint8Array(buffer, 4 * words + 8 * side * side),
  }
}

const rowFloats = new Float32Array(4 * SURFACE_SAMPLES)
const rowBits = new Int32Array(rowFloats.buffer)

/** With no `variance`, the surface keeps what it has. */
function fillSurface(tile: Tile, side: number, spacing: number, window: Span, variance?: Float64Array): void {
  const { samples, surface } = tile
  const pairs = new Int32Array(surface.buffer, surface.byteOffset, 2 * side * side)
  const row = side + 2
  const floats = rowFloats
  const bits = rowBits
  const slopeScale = 1 / (2 * spacing)
  const bendScale = curvatureScale(spacing)
  const kept = variance ? 0 : -1 << 16
  const end = 4 * (window.right + 1 - window.left)
  for (let j = window.top; j <= window.bottom; j++) {
    let at = (j + 1) * row + window.left + 1
    let west = samples[at - 1]
    let own = samples[at]
    for (let to = 0; to < end; at++, to += 4) {
      const east = samples[at + 1]
      const north = samples[at - row]
      const south = samples[at + row]
      floats[to] = (east - west) * slopeScale
      floats[to + 1] = (south - north) * slopeScale
      floats[to + 2] = (4 * own - west - east - north - south) * bendScale
      floats[to + 3] = variance ? variance[at] : 0
      west = own
      own = east
    }
    for (let from = 0, to = 2 * (j * side + window.left); from < end; from += 4, to += 2) {
      pairs[to] = toHalfFloat(bits[from]) | (toHalfFloat(bits[from + 1]) << 16)
      pairs[to + 1] = toHalfFloat(bits[from + 2]) | (kept ? pairs[to + 1] & kept : toHalfFloat(bits[from + 3]) << 16)
    }
  }
}

function fillQuadrantBounds({ heights, bounds }: Tile, quadrant: number): void {
  const first = (quadrant >> 1) * HALF * CHUNK_VERTICES + (quadrant & 1) * HALF
  let min = heights[first]
  let max = min
  for (let j = 0; j <= HALF; j++) {
    for (let at = first + j * CHUNK_VERTICES, end = at + HALF; at <= end; at++) {
      if (heights[at] < min) min = heights[at]
      if (heights[at] > max) max = heights[at]
    }
  }
  bounds[2 * quadrant] = min
  bounds[2 * quadrant + 1] = max
}

/** Works out from a tile's samples all else about its shape, for a window of its surface. */
export function fillGeometry(tile: Tile, side: number, spacing: number, window: Span, variance?: Float64Array): void {
  const { samples, heights } = tile
  const stride = (side - 1) / CHUNK_CELLS
  fillSurface(tile, side, spacing, window, variance)
  for (let j = Math.ceil(window.top / stride); j * stride <= window.bottom; j++) {
    for (
      let to = j * CHUNK_VERTICES, end = to + CHUNK_VERTICES, at = sampleIndex(side, 0, j) | 0;
      to < end;
      at += stride
    )
      heights[to++] = samples[at]
  }
  const middle = HALF * stride
  for (let z = Number(window.top > middle); z <= Number(window.bottom >= middle); z++) {
    for (let x = Number(window.left > middle); x <= Number(window.right >= middle); x++)
      fillQuadrantBounds(tile, 2 * z + x)
  }
}

/** Where a vertex's weight in one channel is, in a tile's RGBA images. */
export const weightIndex = (channel: number, i: number, j: number): number =>
  4 * ((channel >> 2) * VERTEX_COUNT + j * CHUNK_VERTICES + i) + (channel & 3)

/** A bit for each quadrant that has the vertex. */
export const quadrantsAt = (i: number, j: number): number =>
  ((j <= HALF ? 0b0011 : 0) | (j >= HALF ? 0b1100 : 0)) & ((i <= HALF ? 0b0101 : 0) | (i >= HALF ? 0b1010 : 0))

export function markQuadrants({ masks }: Tile, quadrants: number, bit: number): void {
  for (let quadrant = 0; quadrant < 4; quadrant++) masks[quadrant] |= ((quadrants >> quadrant) & 1) << bit
}

/** Moves the values at the vertices to the front of a tile's samples. */
function keepVertices(values: Float64Array, side: number): Float64Array {
  const stride = (side - 1) / CHUNK_CELLS
  for (let j = 0, to = 0; j < CHUNK_VERTICES; j++) {
    for (let i = 0, at = sampleIndex(side, 0, j) | 0; i < CHUNK_VERTICES; i++, at += stride) values[to++] = values[at]
  }
  return values
}

function fillBiome(tile: Tile, biome: number, weights: Float64Array): void {
  const images = tile.biomeWeights
  let quadrants = 0
  for (let j = 0, at = 0, to = weightIndex(biome, 0, 0); j < CHUNK_VERTICES; j++) {
    for (let i = 0; i < CHUNK_VERTICES; i++, at++, to += 4) {
      const weight = (weights[at] * 255 + 0.5) | 0
      images[to] = weight
      if (weight > 0 && quadrants !== 0b1111) quadrants |= quadrantsAt(i, j)
    }
  }
  markQuadrants(tile, quadrants, biome)
}

export function buildTile(land: Land, square: Square): Tile {
  const side = surfaceSide(square.level)
  const grid = gridOfTile(square, land.recipe.cellSize)
  return land.sample(grid, ({ height, variance, biomes }) => {
    const tile = allocateTile(side, biomes.length)
    fillHeights(tile.samples, height, null)
    fillGeometry(tile, side, grid.spacing, { left: 0, top: 0, right: side - 1, bottom: side - 1 }, variance)
    const atVertices = biomes.map((weights) => weights && keepVertices(weights, side))
    for (const [biome, weights] of sharesOf(atVertices, VERTEX_COUNT).entries())
      if (weights) fillBiome(tile, biome, weights)
    return tile
  })
}
