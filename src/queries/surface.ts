import type { EntityId, World } from 'bitecs'
import { terrainStore } from '../components/terrain.ts'
import { groundCacheOf, type TerrainRecord } from '../components/terrain-record.ts'
import { MAX_LAYERS } from '../config/limits.ts'
import { Ground } from '../land/ground.ts'
import { BLOCK_SHIFT } from '../land/ground-cache.ts'
import { fillLayerWeights } from '../land/layer-rules.ts'
import { CHUNK_CELLS } from '../land/tile.ts'
import { batchLength, checkCoordinate, type NumberArray } from './checks.ts'
import { layersOfChunk } from './chunk-layers.ts'
import { floorAt } from './floor.ts'

export interface Surface {
  height: number
  /** The smooth normal that the ground is shaded with. */
  normal: [x: number, y: number, z: number]
  slope: number
  /** The biome with the most weight, or `null` where the terrain has none. */
  biome: string | null
  /** The weight of each layer by name, before any blending by texture height. They sum to 1. */
  layers: Record<string, number>
}

const createSurface = (): Surface => ({ height: 0, normal: [0, 1, 0], slope: 0, biome: null, layers: {} })

const ground = new Ground()
const weights = new Float64Array(MAX_LAYERS)

/** The ground under a place, in an object that the next call overwrites. */
export function groundAt(terrain: TerrainRecord, x: number, z: number, y?: number): Ground {
  checkCoordinate('x', x)
  checkCoordinate('z', z)
  const cache = groundCacheOf(terrain)
  ground.read(
    cache.window(Math.floor(x / cache.cellSize) >> BLOCK_SHIFT, Math.floor(z / cache.cellSize) >> BLOCK_SHIFT),
    x,
    z,
  )
  const floor = cache.volumes.hasAny && floorAt(cache, x, z, y)
  if (floor && !floor.isOnGrid) ground.moveTo(floor.height, floor.slopeX, floor.slopeZ)
  return ground
}

export function normalOf(out: NumberArray, slopeX: number, slopeZ: number, at = 0): void {
  const up = 1 / Math.sqrt(1 + slopeX * slopeX + slopeZ * slopeZ)
  // Subtracting from 0 gives level ground 0 and not −0.
  out[at] = 0 - slopeX * up
  out[at + 1] = up
  out[at + 2] = 0 - slopeZ * up
}

/** What the ground is like at a place. Pass an earlier result as `out` to reuse it. */
export function surfaceAt(
  world: World,
  terrain: EntityId,
  x: number,
  z: number,
  out: Surface = createSurface(),
): Surface {
  const record = terrainStore(world).get(terrain)
  const { biomes, cellSize } = record.config
  groundAt(record, x, z)
  const chunkX = Math.floor(x / cellSize / CHUNK_CELLS) | 0
  const chunkZ = Math.floor(z / cellSize / CHUNK_CELLS) | 0
  const { lists, names, painted } = layersOfChunk(record, chunkX, chunkZ)
  out.height = ground.altitude
  out.slope = ground.slope
  normalOf(out.normal, ground.slopeX, ground.slopeZ)

  for (const name in out.layers) out.layers[name] = 0
  for (const name of names) out.layers[name] = 0
  let strongest = 0
  for (let biome = 0; biome < lists.length; biome++) {
    if (ground.biomes[biome] === 0) continue
    fillLayerWeights(weights, lists[biome], ground)
    for (let i = 0; i < lists[biome].length; i++)
      out.layers[lists[biome][i].name] += (1 - ground.painted) * ground.biomes[biome] * weights[i]
    if (ground.biomes[biome] > ground.biomes[strongest]) strongest = biome
  }
  for (let channel = 0; ground.painted > 0 && channel < painted.length; channel++) {
    const { name } = painted[channel]
    out.layers[name] = (out.layers[name] ?? 0) + ground.paint[channel]
  }
  out.biome = biomes[strongest]?.name ?? null
  return out
}

/** `Surface` as columns, with a row for each point. */
export interface Surfaces {
  heights: Float64Array
  /** Three numbers a point. */
  normals: Float32Array
  slopes: Float32Array
  /** Indices into the config's `biomes`. */
  biomes: Uint8Array
  layers: Record<string, Float32Array>
}

/** `surfaceAt` for each x, z pair in `points`. Pass an earlier result of the same length as `out` to reuse its arrays. */
export function surfacesAt(world: World, terrain: EntityId, points: ArrayLike<number>, out?: Surfaces): Surfaces {
  const { biomes } = terrainStore(world).get(terrain).config
  const count = batchLength('points', points, 2, out?.heights)
  const columns = out ?? {
    heights: new Float64Array(count),
    normals: new Float32Array(3 * count),
    slopes: new Float32Array(count),
    biomes: new Uint8Array(count),
    layers: {},
  }
  for (const name in columns.layers) columns.layers[name].fill(0)
  const surface = createSurface()
  const names: (string | null)[] = biomes.map(({ name }) => name)
  for (let i = 0; i < count; i++) {
    surfaceAt(world, terrain, points[2 * i], points[2 * i + 1], surface)
    columns.heights[i] = surface.height
    columns.normals.set(surface.normal, 3 * i)
    columns.slopes[i] = surface.slope
    columns.biomes[i] = Math.max(0, names.indexOf(surface.biome))
    for (const name in surface.layers) {
      if (!Object.hasOwn(columns.layers, name)) columns.layers[name] = new Float32Array(columns.heights.length)
      columns.layers[name][i] = surface.layers[name]
    }
  }
  return columns
}
