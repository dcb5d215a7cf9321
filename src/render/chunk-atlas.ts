import { type ChunkNode, nodeAt } from '../components/quadtree.ts'
import type { TerrainRecord } from '../components/terrain-record.ts'
import { DISC_CHUNKS } from '../land/detail.ts'
import { PAINT_CHANNELS } from '../land/overlay.ts'
import { CHUNK_VERTICES, SURFACE_SAMPLES, surfaceSide, type Tile } from '../land/tile.ts'
import { type Gpu, Texture, UNITS } from './gpu.ts'

export const SLOTS_A_LEVEL = DISC_CHUNKS * DISC_CHUNKS
/** No chunk has this index. */
const NOWHERE = 2 ** 31 - 1

const NO_PAINT = new Uint8Array(PAINT_CHANNELS * CHUNK_VERTICES * CHUNK_VERTICES)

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
  readonly #weights: Texture
  readonly #tiles: (Tile | null)[]
  readonly #lastHeld: Int32Array
  #plans = 1
  #uploads = 0
  #tileRevision = Number.NaN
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
    /** Those of biomes, and of paint. */
    readonly weightImages: number,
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
    const weights = weightImages > 0 ? square(vertices, levels * weightImages) : square(1, 1)
    this.#weights = new Texture(gl, UNITS.weightAtlas, { ...weights, format: gl.RGBA8, filter: 'linear' })
    this.#tiles = new Array(levels * SLOTS_A_LEVEL).fill(null)
    this.patches = new Float32Array(12 * this.#tiles.length)
    this.bounds = new Float32Array(2 * this.#tiles.length)
    this.#lastHeld = new Int32Array(this.#tiles.length)
    this.indices = new Int32Array(2 * this.#tiles.length)
    this.stamps = new Float64Array(this.#tiles.length)
  }

  get bytes(): number {
    return (
      this.levels * (atlasSide(CHUNK_VERTICES) ** 2 * 4 * (1 + this.weightImages) + atlasSide(SURFACE_SAMPLES) ** 2 * 8)
    )
  }

  /** Starts a plan of the view. It makes `hold` look again at the chunks whose tiles the terrain has replaced. */
  refresh(): void {
    const { tileRevision, lastReplaced } = this.terrain
    this.#plans++
    if (tileRevision === this.#tileRevision) return
    if (tileRevision === this.#tileRevision + 1 && lastReplaced.length > 0) {
      for (const { level, x, z } of lastReplaced) this.indices[2 * slotOf(level, x, z)] = NOWHERE
    } else {
      this.indices.fill(NOWHERE)
    }
    this.#tileRevision = tileRevision
  }

  /** Uploads a chunk unless its slot holds it already. False if the chunk is not loaded. */
  hold(slot: number, level: number, x: number, z: number): boolean {
    // A chunk that has been out of its disc may have been unloaded, and edited meanwhile.
    const isHeld =
      this.#lastHeld[slot] === this.#plans - 1 && this.indices[2 * slot] === x && this.indices[2 * slot + 1] === z
    this.#lastHeld[slot] = this.#plans
    return isHeld || this.#fill(slot, level, x, z)
  }

  #fill(slot: number, level: number, x: number, z: number): boolean {
    const node = nodeAt(this.terrain, level, x, z)
    this.indices[2 * slot] = NOWHERE
    if (!node?.tile) return false
    this.indices[2 * slot] = x
    this.indices[2 * slot + 1] = z
    this.#summarize(slot, node, node.tile)
    const held = this.#tiles[slot]
    if (held !== node.tile) {
      const { samples, edit } = node.tile
      const change = held?.samples === samples && (held.edit?.count ?? 0) + 1 === edit?.count ? edit : undefined
      this.#tiles[slot] = node.tile
      // An edited chunk keeps its light until all is baked again.
      if (!change) this.stamps[slot] = ++this.#uploads
      this.#upload(node, node.tile, change)
    }
    return true
  }

  #summarize(slot: number, { parent, x, z }: ChunkNode, tile: Tile): void {
    const outer = parent?.tile ?? tile
    for (let quadrant = 0, at = 12 * slot; quadrant < 4; quadrant++) {
      const outerQuadrant = parent ? (z & 1) * 2 + (x & 1) : quadrant
      this.patches[at++] = Math.min(tile.bounds[2 * quadrant], outer.bounds[2 * outerQuadrant])
      this.patches[at++] = Math.max(tile.bounds[2 * quadrant + 1], outer.bounds[2 * outerQuadrant + 1])
      this.patches[at++] = tile.masks[quadrant] | outer.masks[outerQuadrant]
    }
    const own = this.patches.subarray(12 * slot)
    this.bounds[2 * slot] = Math.min(own[0], own[3], own[6], own[9])
    this.bounds[2 * slot + 1] = Math.max(own[1], own[4], own[7], own[10])
  }

  /** With `change`, the slot holds the tile as it was before that. */
  #upload(node: ChunkNode, tile: Tile, change: Tile['edit']): void {
    const { gl } = this.gpu
    const { level } = node
    const [x, z] = [ringIndex(node.x), ringIndex(node.z)]
    const putVertices = (
      texture: Texture,
      layer: number,
      format: GLenum,
      type: GLenum,
      data: ArrayBufferView,
    ): void => {
      const side = CHUNK_VERTICES
      texture.bind()
      gl.texSubImage3D(
        texture.target,
        0,
        x * side,
        z * side,
        layer,
        side,
        side,
        data.byteLength / (4 * side * side),
        format,
        type,
        data,
      )
    }
    const putWeights = (first: number, data: Uint8Array): void =>
      putVertices(this.#weights, level * this.weightImages + first, gl.RGBA, gl.UNSIGNED_BYTE, data)

    if (change?.surface !== null) {
      const side = surfaceSide(level)
      const { top = 0, bottom = side - 1 } = change?.surface ?? {}
      putVertices(this.#heights, level, gl.RED, gl.FLOAT, tile.heights)
      this.#surface.bind()
      gl.texSubImage3D(
        gl.TEXTURE_2D_ARRAY,
        0,
        x * SURFACE_SAMPLES,
        z * SURFACE_SAMPLES + top,
        level,
        side,
        bottom - top + 1,
        1,
        gl.RGBA,
        gl.HALF_FLOAT,
        tile.surface,
        4 * side * top,
      )
    }
    if (this.biomeImages > 0 && !change) putWeights(0, tile.biomeWeights)
    if (this.weightImages > this.biomeImages && (change?.isPainted ?? true))
      putWeights(this.biomeImages, tile.paint ?? NO_PAINT)
  }

  bind(): void {
    this.#heights.bind()
    this.#surface.bind()
    this.#weights.bind()
  }

  dispose(): void {
    this.#heights.dispose()
    this.#surface.dispose()
    this.#weights.dispose()
  }
}
