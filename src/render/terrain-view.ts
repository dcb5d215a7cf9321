import type { VertexArrayObject } from 'regl'
import type { ChunkNode, Detail, TerrainRecord } from '../components/terrain-record.ts'
import type { Vec3 } from '../config/fields.ts'
import { gridIndices } from '../land/cell.ts'
import { COARSE_NOISE_PERIOD, FINE_NOISE_PERIOD } from '../land/rule-noise.ts'
import { biomeImages } from '../land/tile.ts'
import { LightBaker, type RayLimits } from './bake-light.ts'
import { ChunkAtlas, wrap } from './chunk-atlas.ts'
import { collectPatches, PATCH_CELLS } from './collect-patches.ts'
import { terrainCommand } from './draw-terrain.ts'
import type { Frame } from './frame.ts'
import type { Gpu } from './gpu.ts'
import type { Destination } from './host.ts'
import type { ImageLoader } from './image-loader.ts'
import { InstanceBuffer } from './instance-buffer.ts'
import { MaterialTable } from './material-table.ts'
import type { RenderStats } from './stats.ts'
import { TextureArrays } from './texture-arrays.ts'

/** The origin follows the eye in steps of this many cells. Floats on the GPU are relative to it, or to the eye. */
const ORIGIN_STEP = 256
const NO_SEA = -1e9
/** Seconds after which the waves repeat, which keeps their phase precise. */
const WAVE_PERIOD = 400

const PATCH_POINTS = Array.from({ length: (PATCH_CELLS + 1) ** 2 }, (_, i) => [
  i % (PATCH_CELLS + 1),
  Math.floor(i / (PATCH_CELLS + 1)),
])

/** One terrain's GPU resources in one render system. */
export class TerrainView {
  readonly #textures: TextureArrays
  readonly #materials: MaterialTable
  readonly #patches: InstanceBuffer
  readonly #vao: VertexArrayObject
  readonly #shown: ChunkNode[] = []
  #atlas: ChunkAtlas | undefined
  #light: LightBaker | undefined
  #origin: Vec3 = [0, 0, 0]

  constructor(
    readonly gpu: Gpu,
    readonly terrain: TerrainRecord,
    images: ImageLoader,
  ) {
    this.#textures = new TextureArrays(gpu, terrain, images)
    this.#materials = new MaterialTable(gpu, terrain, this.#textures)
    this.#patches = new InstanceBuffer(gpu.regl, 2)
    const elements = gridIndices(PATCH_CELLS) as never
    this.#vao = gpu.regl.vao({ attributes: [PATCH_POINTS, ...this.#patches.attributes], elements })
  }

  #fitAtlas(): ChunkAtlas {
    const { rootLevel, shown } = this.terrain
    const images = shown.recipe.biomes.length > 1 ? biomeImages(shown.recipe.biomes.length) : 0
    if (this.#atlas?.levels !== rootLevel + 1 || this.#atlas.biomeImages !== images) {
      this.#atlas?.dispose()
      this.#dropLight()
      this.#atlas = new ChunkAtlas(this.gpu, rootLevel + 1, images)
    }
    return this.#atlas
  }

  #dropLight(): void {
    this.#light?.dispose()
    this.#light = undefined
  }

  #followEye(eye: Vec3): Vec3 {
    const step = ORIGIN_STEP * this.terrain.shown.recipe.cellSize
    const snap = (metres: number): number => Math.round(metres / step) * step
    if (eye.some((metres, axis) => snap(metres) !== this.#origin[axis]))
      this.#origin = [snap(eye[0]), snap(eye[1]), snap(eye[2])]
    return this.#origin
  }

  #rayLimits({ x, z }: Detail): RayLimits {
    const { roots, shown, config } = this.terrain
    const { cellSize } = shown.recipe
    const topHeight = Math.max(...Array.from(roots.values(), (root) => root.maxY))
    return { cellSize, topHeight, loadedDisc: [x / cellSize, z / cellSize, config.viewDistance / cellSize] }
  }

  draw(frame: Frame, detail: Detail, to: Destination, hookUniforms: object, stats: RenderStats): void {
    const { gpu, terrain } = this
    const { eye, environment } = frame
    const { quality, debug } = frame.settings
    const [patches, materials, shown] = [this.#patches, this.#materials, this.#shown]
    const atlas = this.#fitAtlas()
    const origin = this.#followEye(eye)
    const seaLevel = (environment.sea ? (environment.sea.level ?? terrain.config.seaLevel) : null) ?? NO_SEA

    this.#textures.update(quality)
    materials.refresh(origin)
    const isHorizonLoaded = collectPatches({ terrain, detail, frame, origin, atlas, materials, patches, shown })
    atlas.bind()

    const { shadows, occlusion } = quality
    if ((shadows || occlusion) && !debug) {
      const conditions = { sunDirection: frame.props.sunDirection, seaLevel, shadows, occlusion, isHorizonLoaded }
      this.#light ??= new LightBaker(gpu, atlas)
      stats.bakeCalls += this.#light.bake(shown, conditions, () => this.#rayLimits(detail))
      this.#light.bind()
    } else {
      this.#dropLight()
    }

    stats.geometryBytes += atlas.bytes + patches.bytes + (this.#light?.bytes ?? 0)
    stats.textureBytes += this.#textures.bytes
    stats.loadingTextures += this.#textures.loading
    if (patches.count === 0) return

    const props = {
      ...hookUniforms,
      ...frame.props,
      vao: this.#vao,
      instances: patches.count,
      // Coarse ground may lie above the eye, and must not be seen through from below.
      isCulled: detail.isAboveGround && detail.radii.every((radius, level) => radius > 0 || detail.wanted[level] === 0),
      cellSize: terrain.shown.recipe.cellSize,
      viewDistance: terrain.config.viewDistance,
      heightBlend: terrain.config.heightBlend,
      origin,
      eyeFromOrigin: [eye[0] - origin[0], eye[1] - origin[1], eye[2] - origin[2]],
      focusFromOrigin: [detail.x - origin[0], detail.z - origin[2]],
      noisePhase: [FINE_NOISE_PERIOD, COARSE_NOISE_PERIOD].flatMap((period) => [
        wrap(origin[0] / period, 1),
        wrap(origin[2] / period, 1),
      ]),
      seaLevel,
      wavePhase: wrap(
        (performance.now() * (environment.sea ? environment.sea.waveSpeed : 0)) / (1000 * WAVE_PERIOD),
        1,
      ),
    }
    const isDetiled = quality.detile && this.#textures.hasDetiled
    const features = {
      BIOME_IMAGES: atlas.biomeImages,
      BAKED_LIGHT: this.#light !== undefined,
      SEA: seaLevel !== NO_SEA,
      DETILE: isDetiled,
      GROUND_NOISE: isDetiled || materials.isRagged,
      MATERIAL_TEXTURE: materials.isOverflowing,
    }
    this.#textures.bind()
    materials.bind()
    to.bind()
    terrainCommand(gpu, frame, features, props)(props)
    stats.drawCalls++
    stats.chunks += shown.length
    stats.triangles += patches.count * 2 * PATCH_CELLS * PATCH_CELLS
  }

  dispose(): void {
    this.#textures.dispose()
    this.#materials.dispose()
    this.#vao.destroy()
    this.#patches.dispose()
    this.#atlas?.dispose()
    this.#dropLight()
  }
}
