import type { ChunkNode } from '../components/terrain-record.ts'
import { DISC_CHUNKS } from '../land/detail.ts'
import { CHUNK_VERTICES, SURFACE_SAMPLES, surfaceSide, type Tile } from '../land/tile.ts'
import { type Gpu, Texture, UNITS } from './gpu.ts'

export const wrap = (index: number, period: number): number => ((index % period) + period) % period

export const slotOf = ({ level, x, z }: ChunkNode): number =>
  (level * DISC_CHUNKS + wrap(z, DISC_CHUNKS)) * DISC_CHUNKS + wrap(x, DISC_CHUNKS)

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
  /** Tiles uploaded so far. */
  uploads = 0
  /** For each slot, `uploads` when it was last filled. */
  readonly stamps: Float64Array

  constructor(
    readonly gpu: Gpu,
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
    this.#tiles = new Array(levels * DISC_CHUNKS * DISC_CHUNKS).fill(null)
    this.stamps = new Float64Array(this.#tiles.length)
  }

  get bytes(): number {
    return (
      this.levels * (atlasSide(CHUNK_VERTICES) ** 2 * 4 * (1 + this.biomeImages) + atlasSide(SURFACE_SAMPLES) ** 2 * 8)
    )
  }

  /** Uploads a node's tile unless its slot holds it already. */
  hold(node: ChunkNode, tile: Tile): void {
    const slot = slotOf(node)
    if (this.#tiles[slot] === tile) return
    this.#tiles[slot] = tile
    this.stamps[slot] = ++this.uploads

    const { gl } = this.gpu
    const { level } = node
    const [x, z] = [wrap(node.x, DISC_CHUNKS), wrap(node.z, DISC_CHUNKS)]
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
