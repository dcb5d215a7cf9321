import type { TerrainRecord } from '../../components/terrain-record.ts'
import { squareKey } from '../../land/grid.ts'
import { CHUNK_CELLS } from '../../land/tile.ts'
import { type Gpu, Texture, UNITS } from '../gpu.ts'
import { HOLE_SIDE } from '../shader-source.ts'

const RING = HOLE_SIDE / CHUNK_CELLS
const NO_HOLES = new Uint8Array(CHUNK_CELLS * CHUNK_CELLS)

/** The cells around one viewer that volumes cut out of the grid. Its mipmaps tell a cave how near daylight is. */
export class HoleMask {
  readonly texture: Texture
  readonly #held: Uint8Array[] = new Array(RING * RING).fill(NO_HOLES)

  constructor({ gl }: Gpu) {
    this.texture = new Texture(gl, UNITS.holeMask, {
      format: gl.R8,
      width: HOLE_SIDE,
      height: HOLE_SIDE,
      filter: 'mipmap',
    })
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 4)
  }

  /** Holds the chunks around the one at `middleX` and `middleZ`. */
  update({ volumes }: TerrainRecord, middleX: number, middleZ: number): void {
    const { gl } = this.texture
    let isChanged = false
    this.texture.bind()
    for (let z = middleZ - RING / 2; z < middleZ + RING / 2; z++) {
      for (let x = middleX - RING / 2; x < middleX + RING / 2; x++) {
        const [column, row] = [x & (RING - 1), z & (RING - 1)]
        const holes = volumes.get(squareKey(x, z))?.volume?.holes ?? NO_HOLES
        if (holes === this.#held[row * RING + column]) continue
        this.#held[row * RING + column] = holes
        gl.texSubImage2D(
          gl.TEXTURE_2D,
          0,
          column * CHUNK_CELLS,
          row * CHUNK_CELLS,
          CHUNK_CELLS,
          CHUNK_CELLS,
          gl.RED,
          gl.UNSIGNED_BYTE,
          holes,
        )
        isChanged = true
      }
    }
    if (isChanged) this.texture.generateMipmap()
  }
}
