import type { World } from 'bitecs'
import { createDetail } from '../../components/discs.ts'
import { terrainStore } from '../../components/terrain.ts'
import type { TerrainRecord } from '../../components/terrain-record.ts'
import { meshStore } from '../../components/triplanar-mesh.ts'
import { machineOptions } from '../../config/terrain.ts'
import type { Frame } from '../frame.ts'
import type { Gpu } from '../gpu.ts'
import type { Destination } from '../host.ts'
import { ImageLoader } from '../image-loader.ts'
import type { MeshDrawing } from '../renderer.ts'
import type { RenderStats } from '../stats.ts'
import { TerrainProps } from '../terrain-props.ts'
import type { TerrainView } from '../terrain-view.ts'
import { TextureArrays } from '../texture-arrays.ts'
import { MeshGroup, type Surroundings } from './mesh-group.ts'
import { type ListedMesh, MeshList } from './mesh-list.ts'
import { Palette } from './palette.ts'

const NO_GROUND = {
  shown: { recipe: { cellSize: 1 } },
  config: { viewDistance: 1e6, seaLevel: null },
  volumes: new Map(),
  rootLevel: 0,
}

/** Draws a world's meshes, each right after the terrain that it takes its light from. */
export class MeshPass implements MeshDrawing {
  readonly #palette = new Palette()
  readonly #images: ImageLoader
  /** By the terrain that they are drawn over, or `null` where there is none. */
  readonly #groups = new Map<TerrainView | null, MeshGroup[]>()
  readonly #groundless: Surroundings = { props: new TerrainProps(), features: null }
  #groundlessRevision = -1
  #list: MeshList | undefined
  #textures: TextureArrays | undefined
  #materialRevision = 0
  /** The terrain of meshes that name none: the first that is drawn. */
  #first: TerrainRecord | null = null

  constructor(
    readonly world: World,
    readonly to: Destination,
  ) {
    this.#images = new ImageLoader(() => terrainStore(world).entries.values().next().value?.options ?? machineOptions())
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
    for (const view of this.#groups.keys()) if (view ? !views.includes(view) : first) this.#drop(view)
    this.#textures ??= new TextureArrays(gpu, this.#palette, this.#images)
    this.#textures.update(frame.settings.quality)
    stats.textureBytes += this.#textures.bytes
    stats.loadingTextures += this.#textures.loading
  }

  #surroundingsOf(view: TerrainView | null, frame: Frame): Surroundings {
    if (view) return view
    if (this.#groundlessRevision !== frame.revision) {
      const [x, , z] = frame.eye
      this.#groundless.props.update(NO_GROUND, { ...createDetail(0), x, z }, frame)
      this.#groundlessRevision = frame.revision
    }
    return this.#groundless
  }

  /** Those with the terrain's layers, if there is one, and then those with the palette's. */
  #addGroups(gpu: Gpu, view: TerrainView | null): MeshGroup[] {
    const terrain = view?.terrain ?? null
    const hasOwnLayers = (mesh: ListedMesh): boolean =>
      !mesh.material.source && (mesh.terrain ?? this.#first) === terrain
    const hasGroundLayers = (mesh: ListedMesh): boolean => mesh.material.source === terrain
    const groups = [new MeshGroup(gpu, this.#palette, this.#textures as TextureArrays, false, hasOwnLayers)]
    if (view) groups.unshift(new MeshGroup(gpu, view.terrain, view.textures, true, hasGroundLayers))
    this.#groups.set(view, groups)
    return groups
  }

  draw(gpu: Gpu, frame: Frame, view: TerrainView | null, hook: object, stats: RenderStats): void {
    const surroundings = this.#surroundingsOf(view, frame)
    surroundings.props.values.hook = hook
    this.to.bind()
    for (const group of this.#groups.get(view) ?? this.#addGroups(gpu, view)) {
      group.update(this.#list as MeshList, this.#materialRevision, surroundings)
      group.draw(frame, surroundings, stats)
    }
  }

  #drop(view: TerrainView | null): void {
    for (const group of this.#groups.get(view) ?? []) group.dispose()
    this.#groups.delete(view)
  }

  dropDevice(): void {
    for (const view of this.#groups.keys()) this.#drop(view)
    this.#textures?.dispose()
    this.#textures = undefined
  }

  dispose(): void {
    this.dropDevice()
    this.#list?.dispose()
    this.#images.keepOnly([])
  }
}
