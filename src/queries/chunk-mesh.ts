import type { EntityId, World } from 'bitecs'
import { chunkStore } from '../components/chunk.ts'
import { groundCacheOf } from '../components/terrain-record.ts'
import { CHUNK_CELLS, CHUNK_VERTICES, sampleIndex, surfaceSide, type Tile } from '../land/tile.ts'
import { gridAround, trianglesOf } from '../land/volume/triangles.ts'
import { normalOf } from './surface.ts'

export interface ChunkMesh {
  origin: [x: number, y: number, z: number]
  /** Relative to `origin`. Those of a height grid are in rows along +X. */
  positions: Float32Array
  normals: Float32Array
  indices: Uint16Array | Uint32Array
}

const GRID_VERTICES = CHUNK_VERTICES * CHUNK_VERTICES

/** The grid's outermost vertices, once around, so that walls hung from them face outward. */
const RIM = Array.from({ length: 4 * CHUNK_CELLS }, (_, k) => {
  const step = k % CHUNK_CELLS
  const back = CHUNK_CELLS - step
  const [i, j] = [
    [step, 0],
    [CHUNK_CELLS, step],
    [back, CHUNK_CELLS],
    [0, back],
  ][Math.floor(k / CHUNK_CELLS)]
  return j * CHUNK_VERTICES + i
})

const SKIRT_INDICES = RIM.flatMap((top, k) => {
  const next = (k + 1) % RIM.length
  return [top, RIM[next], GRID_VERTICES + k, RIM[next], GRID_VERTICES + next, GRID_VERTICES + k]
})

/**
 * A loaded chunk's triangles, in new arrays. `skirt` hangs a wall from its rim, which closes the gaps between levels
 * for a renderer that does not morph. A chunk with a volume gets none, as it would hang through the caves.
 */
export function chunkMesh(world: World, chunk: EntityId, { skirt = false }: { skirt?: boolean } = {}): ChunkMesh {
  const { level, x, z, size, tile, minY, volume, terrain } = chunkStore(world).get(chunk)
  const origin: ChunkMesh['origin'] = [x * size, 0, z * size]
  if (volume) return { origin, ...trianglesOf(volume, size / CHUNK_CELLS) }
  const { samples } = tile as Tile
  const side = surfaceSide(level)
  const across = (2 * size) / (side - 1)
  const spacing = size / CHUNK_CELLS
  const below = level === 0 ? groundCacheOf(terrain).volumes.at(x, z) : null
  const hasSkirt = skirt && !below
  const count = GRID_VERTICES + (hasSkirt ? RIM.length : 0)
  const positions = new Float32Array(3 * count)
  const normals = new Float32Array(3 * count)

  for (let vertex = 0, to = 0; vertex < count; vertex++, to += 3) {
    const at = vertex < GRID_VERTICES ? vertex : RIM[vertex - GRID_VERTICES]
    const [i, j] = [at % CHUNK_VERTICES, Math.floor(at / CHUNK_VERTICES)]
    const sample = sampleIndex(side, i, j)
    const slopeX = (samples[sample + 1] - samples[sample - 1]) / across
    const slopeZ = (samples[sample + side + 2] - samples[sample - side - 2]) / across
    positions[to] = i * spacing
    positions[to + 1] = vertex < GRID_VERTICES ? samples[sample] : minY - size / 2
    positions[to + 2] = j * spacing
    normalOf(normals, slopeX, slopeZ, to)
  }
  const grid = gridAround(below)
  return { origin, positions, normals, indices: hasSkirt ? Uint16Array.from([...grid, ...SKIRT_INDICES]) : grid }
}
