import type { MaterialKeys, MaterialSource } from '../../components/material-source.ts'
import { defaultLayers } from '../../config/default-world.ts'
import { type Layer, layers as layerList } from '../../config/material.ts'
import { patchConfig } from '../../config/terrain.ts'
import type { TextureSet } from '../../config/textures.ts'
import { sameData, validate } from '../../config/validate.ts'

/** The layers and textures of meshes that have their own. */
export class Palette implements MaterialSource {
  config = patchConfig(undefined, { layers: [{ color: '#ffffff' }] })
  overrides = new Map<number, MaterialKeys>()
  readonly shown = { recipe: { biomes: [] } }
  readonly edits = null
  revision = 0
  readonly #defaultLayers = validate(layerList, defaultLayers, 'layers')
  readonly #sets = new Map<string, TextureSet>()

  /** Two meshes may give one name to different images, and two names to the same. */
  #nameOf(name: string, set: TextureSet): string {
    for (const [known, other] of this.#sets) if (sameData(other, set)) return known
    let free = `${name} of a mesh`
    for (let count = 2; this.#sets.has(free); count++) free = `${name} of a mesh, ${count}`
    this.#sets.set(free, set)
    return free
  }

  /** The layers, with the names that their textures have here. */
  adopt(layers: readonly Layer[] = this.#defaultLayers, textures: Readonly<Record<string, TextureSet>>): Layer[] {
    return layers.map((layer) => {
      const { texture } = layer
      return texture && Object.hasOwn(textures, texture)
        ? { ...layer, texture: this.#nameOf(texture, textures[texture]) }
        : layer
    })
  }

  /** Keeps what `materials` use, and no more. */
  hold(materials: readonly MaterialKeys[]): void {
    const used = new Set(materials.flatMap(({ lists }) => lists.layers?.map(({ texture }) => texture) ?? []))
    for (const name of this.#sets.keys()) if (!used.has(name)) this.#sets.delete(name)
    this.config = { ...this.config, textures: Object.fromEntries(this.#sets) }
    this.overrides = new Map(materials.entries())
    this.revision++
  }
}
