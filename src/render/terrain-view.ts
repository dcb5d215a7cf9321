import type { DrawCommand, VertexArrayObject } from 'regl'
import type { Detail } from '../components/discs.ts'
import { hasVolumes, type TerrainRecord } from '../components/terrain-record.ts'
import type { Vec3 } from '../config/fields.ts'
import { gridIndices } from '../land/cell.ts'
import { PAINT_CHANNELS } from '../land/overlay.ts'
import { biomeImages } from '../land/tile.ts'
import { LightBaker, type RayLimits } from './bake-light.ts'
import { ChunkAtlas } from './chunk-atlas.ts'
import { collectPatches, PATCH_CELLS } from './collect-patches.ts'
import { groundCommand, PATCHES } from './draw-terrain.ts'
import type { Frame } from './frame.ts'
import type { Gpu } from './gpu.ts'
import type { Destination } from './host.ts'
import type { ImageLoader } from './image-loader.ts'
import { InstanceBuffer } from './instance-buffer.ts'
import { MaterialTable } from './material-table.ts'
import { ScatterView } from './scatter/scatter-view.ts'
import { type Defines, FRINGE } from './shader-source.ts'
import { SHADOW_RADII, ShadowMaps } from './shadow-maps.ts'
import { NO_STATS, type RenderStats } from './stats.ts'
import { NO_SEA, TerrainProps } from './terrain-props.ts'
import { TextureArrays } from './texture-arrays.ts'
import { VolumeView } from './volumes/volume-view.ts'
import { Watch } from './watch.ts'

const PATCH_POINTS = Array.from({ length: (PATCH_CELLS + 1) ** 2 }, (_, i) => [
  i % (PATCH_CELLS + 1),
  Math.floor(i / (PATCH_CELLS + 1)),
])

interface Program {
  /** The defines that scatter shares. */
  lighting: Defines
  features: Defines
  command: DrawCommand
}

/** Disposes of a part, and returns what its field is then to hold. */
function freed(part: { dispose(): void } | undefined): undefined {
  part?.dispose()
}

/** One terrain's GPU resources in one render system. */
export class TerrainView {
  readonly textures: TextureArrays
  readonly #materials: MaterialTable
  readonly #patches: InstanceBuffer
  readonly #vao: VertexArrayObject
  /** The atlas's slots of the chunks in view. */
  readonly #shown: number[] = []
  readonly props = new TerrainProps()
  #atlas: ChunkAtlas | undefined
  #light: LightBaker | undefined
  #scatter: ScatterView | undefined
  #volumes: VolumeView | undefined
  #shadows: ShadowMaps | undefined
  #program: Program | undefined
  readonly #shaders = new Watch()
  readonly #scene = new Watch()
  readonly #plannedStats = { ...NO_STATS }
  /** Some work is left for later frames, even if nothing changes. */
  #isBusy = true

  constructor(
    readonly gpu: Gpu,
    readonly terrain: TerrainRecord,
    images: ImageLoader,
  ) {
    this.textures = new TextureArrays(gpu, terrain, images)
    this.#materials = new MaterialTable(gpu, terrain, this.textures)
    this.#patches = new InstanceBuffer(gpu.regl, 2)
    const elements = gridIndices(PATCH_CELLS) as never
    this.#vao = gpu.regl.vao({ attributes: [PATCH_POINTS, ...this.#patches.attributes], elements })
  }

  /** The defines of the last draw. */
  get features(): Defines | null {
    return this.#program?.features ?? null
  }

  #fitAtlas(): ChunkAtlas {
    const { rootLevel, shown, edits } = this.terrain
    const images = shown.recipe.biomes.length > 1 ? biomeImages(shown.recipe.biomes.length) : 0
    const withPaint = images + (edits?.layer.paintNames.length ? PAINT_CHANNELS / 4 : 0)
    if (
      this.#atlas?.levels !== rootLevel + 1 ||
      this.#atlas.biomeImages !== images ||
      this.#atlas.weightImages !== withPaint
    ) {
      this.#atlas?.dispose()
      this.#light = freed(this.#light)
      this.#atlas = new ChunkAtlas(this.gpu, this.terrain, rootLevel + 1, images, withPaint)
    }
    return this.#atlas
  }

  #rayLimits({ x, z }: Detail): RayLimits {
    const { roots, shown, config } = this.terrain
    const { cellSize } = shown.recipe
    let topHeight = -Infinity
    for (const root of roots.values()) topHeight = Math.max(topHeight, root.maxY)
    return { cellSize, topHeight, loadedDisc: [x / cellSize, z / cellSize, config.viewDistance / cellSize] }
  }

  /** Returns the number of draws. */
  #bakeLight(frame: Frame, detail: Detail, atlas: ChunkAtlas, isHorizonLoaded: boolean): number {
    const { shadows, occlusion } = frame.settings.quality
    if (frame.settings.debug || !(shadows || occlusion)) {
      this.#light = freed(this.#light)
      return 0
    }
    const { sunDirection, seaLevel } = this.props.values
    this.#light ??= new LightBaker(this.gpu, atlas)
    const conditions = { sunDirection, seaLevel, shadows, occlusion, isHorizonLoaded }
    return this.#light.bake(this.#shown, conditions, () => this.#rayLimits(detail))
  }

  /** The command changes only with these, so most frames need not work out its defines. */
  #fitProgram(frame: Frame, atlas: ChunkAtlas): void {
    const [materials, { values }] = [this.#materials, this.props]
    const watch = this.#shaders.see(frame.shaderRevision).see(this.terrain.revision).see(materials.rowCount)
    if (!watch.see(this.#shadows).see(this.#volumes).changed()) return
    const lighting = { BAKED_LIGHT: this.#light !== undefined, SHADOW_MAPS: this.#shadows !== undefined }
    const features = {
      ...lighting,
      ...materials.defines(frame.settings.quality),
      BIOME_IMAGES: atlas.biomeImages,
      WEIGHT_IMAGES: atlas.weightImages,
      SEA: values.seaLevel !== NO_SEA,
      HOLES: this.#volumes !== undefined,
      OVERRIDES: this.terrain.overrides.size > 0,
    }
    this.#program = {
      lighting,
      features,
      command: groundCommand(this.gpu, frame, 'terrain', { ...features, ...materials.fixedLayers }, values, PATCHES),
    }
  }

  /** Creates the parts that this frame needs, and frees the others. */
  #fitParts({ settings: { quality, debug } }: Frame): void {
    const { gpu, terrain, props } = this
    const needsScatter = quality.scatter && terrain.plots.size > 0 && (debug ?? 'albedo') === 'albedo'
    // Also while none is near, so that flying down to them compiles no shader.
    const needsVolumes = hasVolumes(terrain, terrain.shown)
    this.#scatter = needsScatter ? (this.#scatter ?? new ScatterView(gpu, terrain, props)) : freed(this.#scatter)
    this.#volumes = needsVolumes
      ? (this.#volumes ?? new VolumeView(gpu, terrain, props, this.#materials))
      : freed(this.#volumes)
    this.#shadows =
      quality.shadows && !debug && (needsScatter || needsVolumes)
        ? (this.#shadows ?? new ShadowMaps(gpu))
        : freed(this.#shadows)
  }

  #prepareParts(frame: Frame, detail: Detail, stats: RenderStats): void {
    const { terrain } = this
    const [scatter, volumes, shadows] = [this.#scatter, this.#volumes, this.#shadows]
    const center: Vec3 = detail.isOrthographic ? [detail.x, detail.ground + detail.altitude, detail.z] : frame.eye
    const revision = terrain.plotRevision + terrain.volumeRevision + terrain.revision
    scatter?.update(center)
    volumes?.update(detail)
    shadows?.update(
      this.props,
      center,
      revision,
      terrain.pendingPlots.length + terrain.pendingVolumes.length === 0,
      (radius) => {
        stats.bakeCalls += (scatter?.cast(radius) ?? 0) + (volumes?.cast(detail, 1.3 * radius) ?? 0)
      },
    )
    scatter?.collect(frame)
    volumes?.collect(detail, detail.volumeRadius, frame)
    stats.scatterBytes += (shadows?.bytes ?? 0) + (scatter?.bytes ?? 0)
    stats.geometryBytes += volumes?.bytes ?? 0
  }

  /** Works out what to draw, and uploads and bakes what that needs. */
  #plan(frame: Frame, detail: Detail, hasMeshes: boolean): void {
    const { terrain, textures } = this
    const stats = Object.assign(this.#plannedStats, NO_STATS)
    const patches = this.#patches
    const materials = this.#materials
    const atlas = this.#fitAtlas()
    const { values, origin } = this.props.update(terrain, detail, frame)

    this.#fitParts(frame)
    const [scatter, volumes] = [this.#scatter, this.#volumes]

    textures.update(frame.settings.quality, detail.isNew)
    materials.refresh(origin)
    const isHorizonLoaded = collectPatches({
      terrain,
      detail,
      frame,
      origin,
      atlas,
      materials,
      patches,
      shown: this.#shown,
      // A tree in view may stand on a chunk that is not, and takes its light.
      fringe: scatter || volumes || hasMeshes ? FRINGE : 0,
    })
    atlas.bind()
    stats.bakeCalls += this.#bakeLight(frame, detail, atlas, isHorizonLoaded)
    stats.geometryBytes += atlas.bytes + patches.bytes + (this.#light?.bytes ?? 0)
    stats.textureBytes += textures.bytes
    stats.loadingTextures += textures.loading
    values.shadowReach = scatter ? 2 * SHADOW_RADII[1] : 1.25 * detail.volumeRadius
    this.#prepareParts(frame, detail, stats)

    this.#fitProgram(frame, atlas)
    this.#isBusy = textures.loading > 0 || Boolean(this.#light?.isBehind)
  }

  /** A frame in which nothing has changed only repeats the draws of the one before. */
  draw(
    frame: Frame,
    detail: Detail,
    to: Destination,
    hookUniforms: object,
    hasMeshes: boolean,
    stats: RenderStats,
  ): void {
    const { terrain, props } = this
    const { values } = props
    const watch = this.#scene.see(frame.revision).see(terrain.passes).see(terrain.revision).see(detail).see(hasMeshes)
    const plannedStats = this.#plannedStats
    plannedStats.bakeCalls = 0
    if (watch.changed() || this.#isBusy) this.#plan(frame, detail, hasMeshes)
    stats.bakeCalls += plannedStats.bakeCalls
    stats.geometryBytes += plannedStats.geometryBytes
    stats.scatterBytes += plannedStats.scatterBytes
    stats.textureBytes += plannedStats.textureBytes
    stats.loadingTextures += plannedStats.loadingTextures

    const { command, lighting, features } = this.#program as Program
    const patches = this.#patches
    const scatter = this.#scatter
    const volumes = this.#volumes
    values.hook = hookUniforms
    // Meshes draw with these props too, and leave their own values here.
    values.textureSide = this.textures.side
    values.heightBlend = terrain.config.heightBlend
    props.moveWaves(frame)
    this.#atlas?.bind()
    this.#light?.bind()
    this.#shadows?.bind()
    volumes?.bind()
    this.textures.bind()
    this.#materials.bind()
    to.bind()
    // From under the ground, caves hide all else. From above, the ground hides most of them.
    if (!detail.isAboveGround) volumes?.draw(frame, features, stats)
    // Scatter is the cheaper to shade, so it goes first and hides ground.
    scatter?.draw(frame, lighting, stats)
    if (patches.count > 0) {
      values.vao = this.#vao
      values.instances = patches.count
      command(values)
      stats.drawCalls++
      stats.chunks += this.#shown.length
      stats.triangles += patches.count * 2 * PATCH_CELLS * PATCH_CELLS
    }
    if (detail.isAboveGround) volumes?.draw(frame, features, stats)
  }

  dispose(): void {
    this.textures.dispose()
    this.#materials.dispose()
    this.#vao.destroy()
    this.#patches.dispose()
    this.#atlas?.dispose()
    this.#scatter?.dispose()
    this.#volumes?.dispose()
    this.#shadows?.dispose()
    this.#light?.dispose()
  }
}
