import type { World } from 'bitecs'
import { createDetail, type Detail } from '../../components/discs.ts'
import { terrainStore } from '../../components/terrain.ts'
import type { TerrainRecord } from '../../components/terrain-record.ts'
import { meshStore } from '../../components/triplanar-mesh.ts'
import type { Frame } from '../frame.ts'
import type { Gpu } from '../gpu.ts'
import type { Destination } from '../host.ts'
import { ImageLoader } from '../image-loader.ts'
import type { MeshDrawing } from '../renderer.ts'
import type { RenderStats } from '../stats.ts'
import { TerrainProps } from '../terrain-props.ts'
import type { TerrainView } from '../terrain-view.ts'
import { TextureArrays } from '../texture-arrays.ts'
import { MeshGroup, type Setting } from './mesh-group.ts'
import { type ListedMesh, MeshList } from './mesh-list.ts'
import { Palette } from './palette.ts'

/** The groups that are drawn over one terrain, or over none: those with the palette's layers, and with its own. */
interface Groups {
  own: MeshGroup
  ofGround: MeshGroup | undefined
}

/** Draws a world's meshes, each right after the terrain that it takes its light from. */
export class MeshPass implements MeshDrawing {
  readonly #palette = new Palette()
  readonly #images: ImageLoader
  readonly #groups = new Map<TerrainView | null, Groups>()
  readonly #groundless: Setting = { props: new TerrainProps(), features: null }
  #list: MeshList | undefined
  #textures: TextureArrays | undefined
  #materialRevision = 0
  /** The terrain of meshes that name none: the first that is drawn. */
  #first: TerrainRecord | null = null

  constructor(
    readonly world: World,
    readonly to: Destination,
  ) {
    this.#images = new ImageLoader(
      () => (terrainStore(world).entries.values().next().value ?? this.#palette.record).options,
    )
  }

  get isEmpty(): boolean {
    return meshStore(this.world).entries.size === 0
  }

  prepare(gpu: Gpu, frame: Frame, views: readonly TerrainView[], stats: RenderStats): void {
    // `resetWorld` drops the observers along with the store.
    if (this.#list?.store !== meshStore(this.world)) {
      this.dropDevice()
      this.#list = new MeshList(this.world, this.#palette)
    }
    const first = views[0]?.terrain ?? null
    if (this.#list.update() || first !== this.#first) {
      this.#materialRevision++
      this.#first = first
      this.#palette.hold([...this.#list.materials.values()].filter(({ source }) => !source))
    }
    for (const [view, groups] of this.#groups) if (view ? !views.includes(view) : first) this.#drop(view, groups)
    this.#textures ??= new TextureArrays(gpu, this.#palette.record, this.#images)
    this.#textures.update(frame.settings.quality)
    stats.textureBytes += this.#textures.bytes
    stats.loadingTextures += this.#textures.loading
  }

  #settingOf(view: TerrainView | null, frame: Frame, detail: Detail | undefined): Setting {
    if (view && detail) return { props: view.props, features: view.features }
    const [x, , z] = frame.eye
    this.#groundless.props.update(this.#palette.record, { ...createDetail(0), x, z }, frame)
    return this.#groundless
  }

  draw(
    gpu: Gpu,
    frame: Frame,
    view: TerrainView | null,
    detail: Detail | undefined,
    hook: object,
    stats: RenderStats,
  ): void {
    const [list, textures] = [this.#list as MeshList, this.#textures as TextureArrays]
    const terrain = view?.terrain ?? null
    const groups = this.#groups.get(view) ?? {
      own: new MeshGroup(gpu, this.#palette.record, textures),
      ofGround: view ? new MeshGroup(gpu, view.terrain, view.textures) : undefined,
    }
    this.#groups.set(view, groups)
    const setting = this.#settingOf(view, frame, detail)
    setting.props.values.hook = hook
    this.to.bind()
    for (const group of [groups.ofGround, groups.own]) {
      const isOfGround = group === groups.ofGround
      const has = (mesh: ListedMesh): boolean =>
        (mesh.terrain ?? this.#first) === terrain && (mesh.material.source !== null) === isOfGround
      group?.update(list, this.#materialRevision, setting, has)
      group?.draw(frame, setting, isOfGround, stats)
    }
  }

  #drop(view: TerrainView | null, { own, ofGround }: Groups): void {
    own.dispose()
    ofGround?.dispose()
    this.#groups.delete(view)
  }

  dropDevice(): void {
    for (const [view, groups] of this.#groups) this.#drop(view, groups)
    this.#textures?.dispose()
    this.#textures = undefined
  }

  dispose(): void {
    this.dropDevice()
    this.#list?.dispose()
    this.#images.keepOnly([])
  }
}
