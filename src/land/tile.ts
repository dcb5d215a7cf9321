import { padded } from './grid.ts'
import { toHalf } from './half-float.ts'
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

function fillSurface({ surface }: Tile, { height, variance }: Samples, side: number, spacing: number): void {
  const row = side + 2
  const slopeScale = 1 / (2 * spacing)
  const bendScale = curvatureScale(spacing)
  for (let j = 0, to = 0; j < side; j++) {
    for (let i = 0, at = (j + 1) * row + 1; i < side; i++, at++, to += 4) {
      const west = height[at - 1]
      const east = height[at + 1]
      const north = height[at - row]
      const south = height[at + row]
      surface[to] = toHalf((east - west) * slopeScale)
      surface[to + 1] = toHalf((south - north) * slopeScale)
      surface[to + 2] = toHalf(variance[at])
      surface[to + 3] = toHalf((4 * height[at] - west - east - north - south) * bendScale)
    }
  }
}

function fillVertices(tile: Tile, { height, biomes }: Samples, side: number, spacing: number): void {
  const row = side + 2
  const stride = (side - 1) / CHUNK_CELLS
  for (let j = 0, to = 0; j < CHUNK_VERTICES; j++) {
    for (let i = 0, at = (j * stride + 1) * row + 1; i < CHUNK_VERTICES; i++, at += stride, to++) {
      tile.heights[to] = height[at]
      tile.gradients[2 * to] = (height[at + 1] - height[at - 1]) / (2 * spacing)
      tile.gradients[2 * to + 1] = (height[at + row] - height[at - row]) / (2 * spacing)
      for (let biome = 0; biome < biomes.length; biome++) {
        const weights = biomes[biome]
        if (weights) tile.biomeWeights[weightIndex(biome, to)] = weights[at] * 255 + 0.5
      }
    }
  }
}

const weightIndex = (biome: number, vertex: number): number => ((biome >> 2) * VERTEX_COUNT + vertex) * 4 + (biome & 3)

function summarizeQuadrant(tile: Tile, quadrant: number, biomes: Samples['biomes']): void {
  const half = CHUNK_CELLS / 2
  const first = (quadrant >> 1) * half * CHUNK_VERTICES + (quadrant & 1) * half
  let min = Infinity
  let max = -Infinity
  let mask = biomes.length === 0 ? 1 : 0
  for (let j = 0; j <= half; j++) {
    for (let at = first + j * CHUNK_VERTICES, end = at + half; at <= end; at++) {
      if (tile.heights[at] < min) min = tile.heights[at]
      if (tile.heights[at] > max) max = tile.heights[at]
      for (let biome = 0; biome < biomes.length; biome++) {
        if (biomes[biome] && tile.biomeWeights[weightIndex(biome, at)] > 0) mask |= 1 << biome
      }
    }
  }
  tile.bounds[2 * quadrant] = min
  tile.bounds[2 * quadrant + 1] = max
  tile.biomeMasks[quadrant] = mask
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
    for (let quadrant = 0; quadrant < 4; quadrant++) summarizeQuadrant(tile, quadrant, samples.biomes)
    return tile
  })
}
