import { type MaterialSource, texturesOf } from '../components/material-source.ts'
import type { BuiltInTexture, ImageInput, TextureSet } from '../config/textures.ts'
import { sameData } from '../config/validate.ts'
import { fillWithMean, MAPS, packImages, paintBuiltIn } from './fill-texture.ts'
import { type Gpu, Texture, UNITS } from './gpu.ts'
import { type ImageLoader, imageError } from './image-loader.ts'
import type { Quality } from './options.ts'

/** Two RGBA8 images with their mipmaps. */
const bytesOf = (size: number, count: number): number => Math.ceil((size * size * count * 8 * 4) / 3)

function sizeWithin({ textureSize, textureBudget }: Quality, count: number): number {
  let size = count === 0 ? 1 : textureSize
  while (bytesOf(size, count) > textureBudget * 1e6) size /= 2
  return size
}

const GRAINY = ['grass', 'sand', 'dirt', 'gravel']

interface Entry {
  name: string
  /** `undefined` for a built-in texture. */
  set: TextureSet | undefined
  state: 'empty' | 'loading' | 'done'
}

const imagesOf = (set: TextureSet | undefined): ImageInput[] => MAPS.flatMap((map) => set?.[map] ?? [])

/** The textures that one source uses, as layers of two arrays: albedo with height, and bump with roughness. */
export class TextureArrays {
  #arrays: [albedo: Texture, relief: Texture] | undefined
  #entries: Entry[] = []
  #revision = -1
  #paintsLeft = 0
  #quality: Quality | undefined

  constructor(
    readonly gpu: Gpu,
    readonly source: MaterialSource,
    readonly images: ImageLoader,
  ) {}

  get side(): number {
    return this.#arrays?.[0].layout.width ?? 0
  }

  get bytes(): number {
    return bytesOf(this.side, this.#entries.length)
  }

  get loading(): number {
    return this.#entries.reduce((count, { state }) => count + Number(state !== 'done'), 0)
  }

  /** −1 for no texture. */
  slotOf(name: string | undefined): number {
    return this.#entries.findIndex((entry) => entry.name === name)
  }

  /** How much larger a texture is laid in each farther band of detiling, or `Infinity` if it has none. */
  growthOf(name: string | undefined): number {
    const entry = this.#entries[this.slotOf(name)]
    if (entry?.set) return entry.set.detile ? 4 : Infinity
    // Rock looks like rock at any size, but giant blades and pebbles would make the land a miniature.
    return entry ? (GRAINY.includes(entry.name) ? 3 : 8) : Infinity
  }

  get hasDetiled(): boolean {
    return this.#entries.some(({ set }) => set?.detile ?? true)
  }

  /** Each built-in texture compiles a shader. While ground `isLoading`, the first frame paints none, and later ones one. */
  update(quality: Quality, isLoading = false): void {
    if (this.#revision !== this.source.revision || this.#quality !== quality) this.#assignSlots(quality)
    if (!this.#arrays || this.loading === 0) return
    const [albedo, relief] = this.#arrays
    this.#paintsLeft = isLoading ? Number(this.#entries.every(({ state }) => state !== 'empty')) : Infinity
    const filled = this.#entries.filter((entry, layer) => this.#fill(entry, albedo, relief, layer))
    if (filled.length > 0) for (const array of this.#arrays) array.generateMipmap()
  }

  #assignSlots(quality: Quality): void {
    const { config, revision } = this.source
    // Sorted, so that reordering layers moves no texture.
    const names = texturesOf(this.source).sort()
    const size = sizeWithin(quality, names.length)
    const isKept = size === this.side && names.length === this.#entries.length
    if (!isKept) this.#allocate(size, names.length)
    if (!isKept || quality !== this.#quality) this.#setFiltering(quality)

    this.#entries = names.map((name, layer) => {
      const set = Object.hasOwn(config.textures, name) ? config.textures[name] : undefined
      const old = this.#entries[layer]
      return isKept && old.name === name && sameData(old.set, set) ? old : { name, set, state: 'empty' }
    })
    this.images.keepOnly(Object.values(config.textures).flatMap(imagesOf))
    this.#revision = revision
    this.#quality = quality
  }

  #allocate(size: number, count: number): void {
    const { gl } = this.gpu
    const layout = { width: size, height: size, layers: Math.max(1, count), filter: 'mipmap' } as const
    this.dispose()
    this.#arrays = [
      new Texture(gl, UNITS.albedoMaps, { ...layout, format: gl.SRGB8_ALPHA8 }),
      new Texture(gl, UNITS.reliefMaps, { ...layout, format: gl.RGBA8 }),
    ]
  }

  /** With shortcuts, the shader filters by itself. */
  #setFiltering({ anisotropy, shortcuts }: Quality): void {
    const { gl } = this.gpu
    const extension = gl.getExtension('EXT_texture_filter_anisotropic')
    for (const array of this.#arrays ?? []) {
      array.bind()
      gl.texParameteri(
        array.target,
        gl.TEXTURE_MIN_FILTER,
        shortcuts ? gl.LINEAR_MIPMAP_NEAREST : gl.LINEAR_MIPMAP_LINEAR,
      )
      if (extension) gl.texParameterf(array.target, extension.TEXTURE_MAX_ANISOTROPY_EXT, shortcuts ? 1 : anisotropy)
    }
  }

  /** True if it drew into the slot. */
  #fill(entry: Entry, albedo: Texture, relief: Texture, layer: number): boolean {
    const { name, set, state } = entry
    if (state === 'done') return false
    if (!set) {
      const isPainted = this.#paintsLeft-- > 0
      if (!isPainted && state === 'loading') return false
      const fill = isPainted ? paintBuiltIn : fillWithMean
      fill(this.gpu, { albedo, relief, layer }, name as BuiltInTexture)
      entry.state = isPainted ? 'done' : 'loading'
      return true
    }
    const images = MAPS.map((map) => [map, set[map] ? this.images.get(name, set[map]) : null] as const)
    entry.state = images.some(([, image]) => image === undefined) ? 'loading' : 'done'
    if (entry.state === state) return false
    packImages(this.gpu, { albedo, relief, layer }, set, Object.fromEntries(images), (map, cause) => {
      if (entry.state === 'done') this.images.onError(imageError(name, set[map] ?? '', cause))
    })
    return true
  }

  bind(): void {
    for (const array of this.#arrays ?? []) array.bind()
  }

  dispose(): void {
    for (const array of this.#arrays ?? []) array.dispose()
  }
}
