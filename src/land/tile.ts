import { padded } from './grid.ts'
import { toHalfFloats } from './half-float.ts'
import type { Land, Samples } from './land.ts'
import { DEGREES } from './math.ts'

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

/** A chunk's generated data. All arrays share one buffer. Quadrant q lies at x = q & 1, z = q >> 1. */
export interface Tile {
  heights: Float32Array
  /** dh/dx and dh/dz at each vertex. */
  gradients: Float32Array
  /** The lowest and highest height of each quadrant. */
  bounds: Float32Array
  /** Half floats for each surface sample: dh/dx, dh/dz, slope variance, curvature in degrees. */
  surface: Uint16Array
  /** For each quadrant, a bit for each biome in it. */
  biomeMasks: Uint16Array
  /** Weights at each vertex, as one RGBA image for every four biomes. */
  biomeWeights: Uint8Array
}

export const surfaceSide = (level: number): number => (level === 0 ? CHUNK_VERTICES : SURFACE_SAMPLES)
export const biomeImages = (biomeCount: number): number => Math.ceil(biomeCount / 4)

/** Turns `4h − (the four neighbours)` into degrees of bend, positive on ridges. */
export const curvatureScale = (spacing: number): number =>
  (DEGREES * Math.max(CURVATURE_SPAN, spacing)) / (2 * spacing * spacing)

const VERTEX_COUNT = CHUNK_VERTICES * CHUNK_VERTICES
const HALF = CHUNK_CELLS / 2

function allocateTile(side: number, biomeCount: number): Tile {
  const floats = 3 * VERTEX_COUNT + 8
  const shorts = 4 * side * side + 4
  const buffer = new ArrayBuffer(4 * floats + 2 * shorts + 4 * VERTEX_COUNT * biomeImages(biomeCount))
  return {
    heights: new Float32Array(buffer, 0, VERTEX_COUNT),
    gradients: new Float32Array(buffer, 4 * VERTEX_COUNT, 2 * VERTEX_COUNT),
    bounds: new Float32Array(buffer, 12 * VERTEX_COUNT, 8),
    surface: new Uint16Array(buffer, 4 * floats, shorts - 4),
    biomeMasks: new Uint16Array(buffer, 4 * floats + 2 * (shorts - 4), 4),
    biomeWeights: new Uint8Array(buffer, 4 * floats + 2 * shorts),
  }
}

const surfaceFloats = new Float32Array(4 * SURFACE_SAMPLES * SURFACE_SAMPLES)
const surfaceBits = new Int32Array(surfaceFloats.buffer)

function fillSurface({ surface }: Tile, { height, variance }: Samples, side: number, spacing: number): void {
  const row = side + 2
  const floats = surfaceFloats
  const slopeScale = 1 / (2 * spacing)
  const bendScale = curvatureScale(spacing)
  for (let j = 0, to = 0; j < side; j++) {
    for (let i = 0, at = (j + 1) * row + 1; i < side; i++, at++, to += 4) {
      const west = height[at - 1]
      const east = height[at + 1]
      const north = height[at - row]
      const south = height[at + row]
      floats[to] = (east - west) * slopeScale
      floats[to + 1] = (south - north) * slopeScale
      floats[to + 2] = variance[at]
      floats[to + 3] = (4 * height[at] - west - east - north - south) * bendScale
    }
  }
  toHalfFloats(surface, surfaceBits)
}

function fillVertices(tile: Tile, { height }: Samples, side: number, spacing: number): void {
  const row = side + 2
  const stride = (side - 1) / CHUNK_CELLS
  for (let j = 0, to = 0; j < CHUNK_VERTICES; j++) {
    for (let i = 0, at = (j * stride + 1) * row + 1; i < CHUNK_VERTICES; i++, at += stride, to++) {
      tile.heights[to] = height[at]
      tile.gradients[2 * to] = (height[at + 1] - height[at - 1]) / (2 * spacing)
      tile.gradients[2 * to + 1] = (height[at + row] - height[at - row]) / (2 * spacing)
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

function fillBiome({ biomeWeights, biomeMasks }: Tile, biome: number, weights: Float64Array, side: number): void {
  const stride = (side - 1) / CHUNK_CELLS
  let quadrants = 0
  for (let j = 0, to = (biome >> 2) * VERTEX_COUNT * 4 + (biome & 3); j < CHUNK_VERTICES; j++) {
    const inRow = (j <= HALF ? 0b0011 : 0) | (j >= HALF ? 0b1100 : 0)
    for (let i = 0, at = (j * stride + 1) * (side + 2) + 1; i < CHUNK_VERTICES; i++, at += stride, to += 4) {
      biomeWeights[to] = weights[at] * 255 + 0.5
      if (biomeWeights[to] > 0) quadrants |= inRow & ((i <= HALF ? 0b0101 : 0) | (i >= HALF ? 0b1010 : 0))
    }
  }
  for (let quadrant = 0; quadrant < 4; quadrant++) biomeMasks[quadrant] |= ((quadrants >> quadrant) & 1) << biome
}

export function buildTile(land: Land, { level, x, z }: Square): Tile {
  const side = surfaceSide(level)
  const spacing = land.recipe.cellSize * (1 << Math.max(0, level - 1))
  // One sample beyond each edge gives neighbours the same normals along it.
  const grid = padded({ x: x * (side - 1), z: z * (side - 1), width: side, depth: side, spacing }, 1)
  return land.sample(grid, (samples) => {
    const tile = allocateTile(side, samples.biomes.length)
    fillSurface(tile, samples, side, spacing)
    fillVertices(tile, samples, side, spacing)
    for (let quadrant = 0; quadrant < 4; quadrant++) fillQuadrantBounds(tile, quadrant)
    for (const [biome, weights] of samples.biomes.entries()) if (weights) fillBiome(tile, biome, weights, side)
    return tile
  })
}
