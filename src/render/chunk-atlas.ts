import { type ChunkNode, nodeAt, type TerrainRecord } from '../components/terrain-record.ts'
import { DISC_CHUNKS } from '../land/detail.ts'
import { CHUNK_VERTICES, SURFACE_SAMPLES, surfaceSide, type Tile } from '../land/tile.ts'
import { type Gpu, Texture, UNITS } from './gpu.ts'

export const SLOTS_A_LEVEL = DISC_CHUNKS * DISC_CHUNKS
/** No chunk has this index. */
const NOWHERE = 2 ** 31 - 1

function ringIndex(index: number): number {
  const rest = (index % DISC_CHUNKS) | 0
  return rest < 0 ? rest + DISC_CHUNKS : rest
}

export const slotOf = (level: number, x: number, z: number): number =>
  level * SLOTS_A_LEVEL + ringIndex(z) * DISC_CHUNKS + ringIndex(x)

export const atlasSide = (samples: number): number => DISC_CHUNKS * samples

/**
 * The tiles around one viewer, on the GPU. Each level is a layer in which chunks wrap around, as in a clipmap. So
 * there is nothing to allocate or free, and a shader finds any chunk, a parent too, from its position alone.
 */
export class ChunkAtlas {
  readonly #heights: Texture
  readonly #surface: Texture
  readonly #biomes: Texture
  readonly #tiles: (Tile | null)[]
  #uploads = 0
  #tileRevision = -1
  /** For each slot, the x and z of its chunk. */
  readonly indices: Int32Array
  /** For each slot, a number that changes whenever it is filled. */
  readonly stamps: Float64Array
  /** For each patch of each slot: its lowest and highest height, and its biome bits, with the parent's that it morphs to. */
  readonly patches: Float32Array
  /** The lowest and highest of those heights, for each slot. */
  readonly bounds: Float32Array

  constructor(
    readonly gpu: Gpu,
    readonly terrain: TerrainRecord,
    readonly levels: number,
    readonly biomeImages: number,
  ) {
    const { gl } = gpu
    const square = (side: number, layers: number) => ({ width: side, height: side, layers })
    const vertices = atlasSide(CHUNK_VERTICES)
    const samples = atlasSide(SURFACE_SAMPLES)
    this.#heights = new Texture(gl, UNITS.heightAtlas, {
      ...square(vertices, levels),
      format: gl.R32F,
      filter: 'nearest',
    })
    this.#surface = new Texture(gl, UNITS.surfaceAtlas, {
      ...square(samples, levels),
      format: gl.RGBA16F,
      filter: 'linear',
    })
    const biomes = biomeImages > 0 ? square(vertices, levels * biomeImages) : square(1, 1)
    this.#biomes = new Texture(gl, UNITS.biomeAtlas, { ...biomes, format: gl.RGBA8, filter: 'linear' })
    this.#tiles = new Array(levels * SLOTS_A_LEVEL).fill(null)
    this.patches = new Float32Array(12 * this.#tiles.length)
    this.bounds = new Float32Array(2 * this.#tiles.length)
    this.indices = new Int32Array(2 * this.#tiles.length)
    this.stamps = new Float64Array(this.#tiles.length)
  }

  get bytes(): number {
    return (
      this.levels * (atlasSide(CHUNK_VERTICES) ** 2 * 4 * (1 + this.biomeImages) + atlasSide(SURFACE_SAMPLES) ** 2 * 8)
    )
  }

  /** Makes `hold` look at every chunk again if the terrain has replaced tiles. */
  refresh(): void {
    if (this.#tileRevision !== this.terrain.tileRevision) this.indices.fill(NOWHERE)
    this.#tileRevision = this.terrain.tileRevision
  }

  /** Uploads a chunk unless its slot holds it already. False if the chunk is not loaded. */
  hold(slot: number, level: number, x: number, z: number): boolean {
    return (this.indices[2 * slot] === x && this.indices[2 * slot + 1] === z) || this.#fill(slot, level, x, z)
  }

  #fill(slot: number, level: number, x: number, z: number): boolean {
    const node = nodeAt(this.terrain, level, x, z)
    if (!node?.tile) return false
    this.indices[2 * slot] = x
    this.indices[2 * slot + 1] = z
    this.#summarize(slot, node, node.tile)
    if (this.#tiles[slot] !== node.tile) {
      this.#tiles[slot] = node.tile
      this.stamps[slot] = ++this.#uploads
      this.#upload(node, node.tile)
    }
    return true
  }

  #summarize(slot: number, { parent, x, z }: ChunkNode, tile: Tile): void {
    const outer = parent?.tile ?? tile
    for (let quadrant = 0, at = 12 * slot; quadrant < 4; quadrant++) {
      const outerQuadrant = parent ? (z & 1) * 2 + (x & 1) : quadrant
      this.patches[at++] = Math.min(tile.bounds[2 * quadrant], outer.bounds[2 * outerQuadrant])
      this.patches[at++] = Math.max(tile.bounds[2 * quadrant + 1], outer.bounds[2 * outerQuadrant + 1])
      this.patches[at++] = tile.biomeMasks[quadrant] | outer.biomeMasks[outerQuadrant]
    }
    const own = this.patches.subarray(12 * slot)
    this.bounds[2 * slot] = Math.min(own[0], own[3], own[6], own[9])
    this.bounds[2 * slot + 1] = Math.max(own[1], own[4], own[7], own[10])
  }

  #upload(node: ChunkNode, tile: Tile): void {
    const { gl } = this.gpu
    const { level } = node
    const [x, z] = [ringIndex(node.x), ringIndex(node.z)]
    const put = (
      texture: Texture,
      stride: number,
      side: number,
      depth: number,
      format: GLenum,
      type: GLenum,
      data: ArrayBufferView,
    ) => {
      texture.bind()
      gl.texSubImage3D(texture.target, 0, x * stride, z * stride, level * depth, side, side, depth, format, type, data)
    }
    put(this.#heights, CHUNK_VERTICES, CHUNK_VERTICES, 1, gl.RED, gl.FLOAT, tile.heights)
    put(this.#surface, SURFACE_SAMPLES, surfaceSide(level), 1, gl.RGBA, gl.HALF_FLOAT, tile.surface)
    if (this.biomeImages === 0) return
    put(this.#biomes, CHUNK_VERTICES, CHUNK_VERTICES, this.biomeImages, gl.RGBA, gl.UNSIGNED_BYTE, tile.biomeWeights)
  }

  bind(): void {
    this.#heights.bind()
    this.#surface.bind()
    this.#biomes.bind()
  }

  dispose(): void {
    this.#heights.dispose()
    this.#surface.dispose()
    this.#biomes.dispose()
  }
}
