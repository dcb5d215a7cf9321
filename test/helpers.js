import { createWorld, query } from 'bitecs'
import { addTerrain, addViewer, Chunk, TerrainSystem, terrainStatus } from 'triplanar-terrain'
import { patchConfig } from '../src/config/terrain.ts'
import { sharesOf } from '../src/land/biome-weights.ts'
import { createLand } from '../src/land/land.ts'
import { recipeOf } from '../src/land/recipe.ts'

export { createRandom } from '../src/land/random.ts'

export const HILLS = { type: 'fbm', wavelength: 400, amplitude: 40 }

/** A small terrain that generates on this thread, with one viewer. */
export function setup(config = {}, viewer = { position: [0, 10, 0] }, options = {}) {
  const world = createWorld()
  const errors = []
  const onError = (error) => errors.push(error)
  const terrain = addTerrain(
    world,
    { viewDistance: 500, shape: HILLS, ...config },
    { workers: 0, timeBudget: 1000, onError, ...options },
  )
  return { world, terrain, errors, viewer: viewer && addViewer(world, viewer) }
}

/** Runs `TerrainSystem` until the terrain is ready, and `afterPass` after each pass. */
export function settle({ world, terrain }, afterPass) {
  for (let pass = 0; pass < 5000; pass++) {
    TerrainSystem(world)
    afterPass?.()
    if (terrainStatus(world, terrain).ready) return
  }
  throw new Error('the terrain never became ready')
}

export const chunksOf = (world) => Array.from(query(world, [Chunk]), (eid) => ({ eid, ...Chunk.read(world, eid) }))

export const landOf = (config) => createLand(recipeOf(patchConfig(undefined, config)))

/** A copy of what the land gives for a square window. */
export function sampled(land, x, z, side, spacing = 1) {
  const copy = (values) => values?.slice(0, side * side) ?? new Float64Array(side * side)
  return land.sample({ x, z, width: side, depth: side, spacing }, ({ height, variance, biomes }) => ({
    height: copy(height),
    variance: copy(variance),
    biomes: sharesOf(biomes, side * side).map(copy),
  }))
}

export const largestGap = (a, b) => Array.from(a).reduce((gap, value, i) => Math.max(gap, Math.abs(value - b[i])), 0)
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length
