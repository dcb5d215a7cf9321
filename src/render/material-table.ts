import { type MaterialKeys, type MaterialSource, paintedLayers } from '../components/material-source.ts'
import { layersFor, listsUnder, NO_OVERRIDE, triplanarUnder } from '../components/overrides.ts'
import type { Vec3 } from '../config/fields.ts'
import type { Layer, Triplanar } from '../config/material.ts'
import { type Gpu, Texture, UNITS } from './gpu.ts'
import { headerRows, layerRows, ruleBits } from './material-rows.ts'
import type { Quality } from './options.ts'
import { BLOCK_BINDING } from './regl-webgl2.ts'
import type { Defines } from './shader-source.ts'
import type { TextureArrays } from './texture-arrays.ts'

/** Rows of four floats in the 16 kB uniform block that WebGL2 guarantees. It holds 16 biomes of 8 layers. */
export const BLOCK_ROWS = 1024
/** Longer lists would take too long to compile one by one. */
const MAX_FIXED_LAYERS = 4

/** Every distinct material of a source, as rows that the shader indexes by instance and biome. */
export class MaterialTable {
  #rows: number[] = []
  readonly #materials = new Map<string, number>()
  readonly #lists = new Map<string, number>()
  readonly #block: WebGLBuffer
  #overflow: Texture | undefined
  #uploadedLength = 0
  #origin: Vec3 = [0, 0, 0]
  #revision = -1
  /** Some rule reads the ground's noise. */
  #isRagged = false
  /** Some projection has an angle. */
  #isTurned = false
  #isAllTextured = true
  readonly #lengths = new Set<number>()
  /** Four bits for each place in a list, of the rules that any layer there has. */
  #rules = 0

  constructor(
    readonly gpu: Gpu,
    readonly source: MaterialSource,
    readonly textures: TextureArrays,
  ) {
    const { gl } = gpu
    this.#block = gl.createBuffer()
    gl.bindBuffer(gl.UNIFORM_BUFFER, this.#block)
    gl.bufferData(gl.UNIFORM_BUFFER, 16 * BLOCK_ROWS, gl.DYNAMIC_DRAW)
  }

  get rowCount(): number {
    return this.#rows.length / 4
  }

  /** Many chunk overrides outgrow the block. The rows then go to a texture, which is slower to read. */
  get #isOverflowing(): boolean {
    return this.rowCount > BLOCK_ROWS
  }

  /** In the order of a material's headers. A source with no biomes has one, with no name. */
  protected get biomeNames(): (string | undefined)[] {
    const { biomes } = this.source.shown.recipe
    return biomes.length > 0 ? biomes.map(({ name }) => name) : [undefined]
  }

  /** What the shader needs to read the rows that are here now. */
  defines({ detile }: Quality): Defines {
    const isDetiled = detile && this.textures.hasDetiled
    return {
      BIOMES: this.biomeNames.length,
      DETILE: isDetiled,
      TURNED: this.#isTurned,
      PROJECTED_BY_BIOME: this.source.config.biomes.some(({ triplanar }) => triplanar),
      ALL_TEXTURED: Number(this.#isAllTextured),
      GROUND_NOISE: isDetiled || this.#isRagged || this.biomeNames.length > 1,
      MATERIAL_TEXTURE: this.#isOverflowing,
    }
  }

  /** What lets the shader of the height grid write out its loop over layers. */
  get fixedLayers(): Defines {
    const longest = Math.max(...this.#lengths)
    if (longest > MAX_FIXED_LAYERS) return {}
    return { FIXED_LAYERS: longest, SHORTEST_LIST: Math.min(...this.#lengths), FIXED_RULES: this.#rules }
  }

  /** Starts over if the source or the origin has changed. */
  refresh(origin: Vec3): void {
    if (this.#revision !== this.source.revision || origin !== this.#origin) this.startOver(origin)
  }

  /** The source's own material is always at row 0. */
  protected startOver(origin: Vec3): void {
    this.#revision = this.source.revision
    this.#origin = origin
    this.#rows = []
    this.#isRagged = this.#isTurned = false
    this.#isAllTextured = true
    this.#uploadedLength = this.#rules = 0
    this.#lengths.clear()
    this.#materials.clear()
    this.#lists.clear()
    this.rowOf(NO_OVERRIDE)
  }

  rowOf(override: MaterialKeys): number {
    const key = JSON.stringify([override.triplanar, override.lists])
    const row = this.#materials.get(key) ?? this.addMaterial(override, this.#origin)
    this.#materials.set(key, row)
    return row
  }

  /** Its textures are laid from `origin`. */
  protected addMaterial(override: MaterialKeys, origin: Vec3): number {
    const { source } = this
    const lists = listsUnder(source, override)
    const entries = [
      ...this.biomeNames.map((name) => ({ layers: layersFor(lists, name), name })),
      ...paintedLayers(source.edits?.layer.paintNames, source.config).map((layer) => ({
        layers: [layer],
        name: undefined,
      })),
    ]
    const start = this.#rows.length
    this.#rows.length += 8 * entries.length
    for (const [i, { layers, name }] of entries.entries()) {
      const triplanar = triplanarUnder(source, override, name)
      this.#isTurned ||= triplanar.angle !== 0
      const header = headerRows(this.#rowOfList(layers, triplanar, origin), layers, triplanar)
      this.#rows.splice(start + 8 * i, 8, ...header)
    }
    return start / 4
  }

  #rowOfList(layers: readonly Layer[], triplanar: Triplanar, origin: Vec3): number {
    const values = layers.flatMap((layer) => layerRows(layer, triplanar, origin, this.textures))
    this.#isRagged ||= layers.some(
      ({ slope, altitude, curvature }) => slope?.ragged || altitude?.ragged || curvature?.ragged,
    )
    this.#isAllTextured &&= layers.every(({ texture }) => texture)
    this.#lengths.add(layers.length)
    for (const [i, layer] of layers.entries()) this.#rules |= ruleBits(layer) << (4 * i)
    return this.share(values)
  }

  /** The first row of `values`, which are added unless they are there. */
  protected share(values: number[]): number {
    const key = values.join()
    const row = this.#lists.get(key) ?? (this.#rows.push(...values) - values.length) / 4
    this.#lists.set(key, row)
    return row
  }

  /** Uploads the rows if they have changed, and binds them. */
  bind(): void {
    const { gl } = this.gpu
    gl.bindBufferBase(gl.UNIFORM_BUFFER, BLOCK_BINDING, this.#block)
    if (this.#uploadedLength !== this.#rows.length) {
      if (this.#isOverflowing) this.#uploadOverflow()
      else gl.bufferSubData(gl.UNIFORM_BUFFER, 0, new Float32Array(this.#rows))
    }
    this.#uploadedLength = this.#rows.length
    this.#overflow?.bind()
  }

  #uploadOverflow(): void {
    const { gl } = this.gpu
    const height = Math.ceil(this.#rows.length / (4 * BLOCK_ROWS))
    const data = new Float32Array(4 * BLOCK_ROWS * height)
    data.set(this.#rows)
    this.#overflow?.dispose()
    this.#overflow = new Texture(gl, UNITS.materialTexture, {
      format: gl.RGBA32F,
      width: BLOCK_ROWS,
      height,
      filter: 'nearest',
    })
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, BLOCK_ROWS, height, gl.RGBA, gl.FLOAT, data)
  }

  dispose(): void {
    this.gpu.gl.deleteBuffer(this.#block)
    this.#overflow?.dispose()
  }
}
