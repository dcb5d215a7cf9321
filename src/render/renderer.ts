import type { EntityId, World } from 'bitecs'
import type { ClearOptions, DrawCommand } from 'regl'
import type { Detail } from '../components/discs.ts'
import { environmentOf } from '../components/environment.ts'
import { terrainStore } from '../components/terrain.ts'
import type { TerrainRecord } from '../components/terrain-record.ts'
import { viewerStore } from '../components/viewer.ts'
import { skyCommand } from './draw-sky.ts'
import { Frame } from './frame.ts'
import { Gpu } from './gpu.ts'
import type { Destination } from './host.ts'
import { ImageLoader } from './image-loader.ts'
import type { Settings } from './options.ts'
import type { RenderStats } from './stats.ts'
import { HookUniforms } from './surface-hook.ts'
import { TerrainView } from './terrain-view.ts'

const NO_UNIFORMS = {}
const CLEARED: ClearOptions = { color: [0, 0, 0, 1], depth: 1 }

/** The system that last drew on each context. Any other finds regl's picture of the GL state out of date. */
const lastToDraw = new WeakMap<WebGL2RenderingContext, Renderer>()

/** What the renderer needs of the code that draws meshes. */
export interface MeshDrawing {
  readonly isEmpty: boolean
  /** Before any terrain. */
  prepare(gpu: Gpu, frame: Frame, views: readonly TerrainView[], stats: RenderStats): void
  /** After each terrain, while its textures are bound; or once, where there is none. */
  draw(gpu: Gpu, frame: Frame, view: TerrainView | null, hook: object, stats: RenderStats): void
  dropDevice(): void
  dispose(): void
}

/** `addMesh` fills this in, so that programs with no mesh do not carry that code. */
export const optionalCode: { MeshPass?: new (world: World, to: Destination) => MeshDrawing } = {}

/** What the renderer holds for one terrain. */
interface Resources {
  images: ImageLoader
  view: TerrainView | undefined
  release(): void
}

/** Draws a world's frames to one destination. Its GPU objects are made on demand, so a lost context only drops them. */
export class Renderer {
  readonly #frame = new Frame()
  readonly #views: TerrainView[] = []
  #meshes: MeshDrawing | undefined
  #sky: { gpu: Gpu; revision: number; command: DrawCommand } | undefined
  readonly #resources = new Map<TerrainRecord, Resources>()
  #device: { gpu: Gpu; hookUniforms: HookUniforms } | undefined

  constructor(
    readonly world: World,
    readonly to: Destination,
  ) {}

  #addResources(terrain: TerrainRecord): Resources {
    const images = new ImageLoader(() => terrain.options)
    const release = (): void => {
      held.view?.dispose()
      this.#resources.delete(terrain)
      this.#views.length = 0
      images.keepOnly([])
      terrain.disposers.delete(release)
    }
    const held: Resources = { images, view: undefined, release }
    this.#resources.set(terrain, held)
    terrain.disposers.add(release)
    return held
  }

  #viewOf(terrain: TerrainRecord, gpu: Gpu): TerrainView {
    const held = this.#resources.get(terrain) ?? this.#addResources(terrain)
    held.view ??= new TerrainView(gpu, terrain, held.images)
    return held.view
  }

  #prepareDevice(): { gpu: Gpu; hookUniforms: HookUniforms } {
    const { gl, target } = this.to
    if (!this.#device) {
      const gpu = new Gpu(gl)
      this.#device = { gpu, hookUniforms: new HookUniforms(gpu) }
    } else if (!target.canvas || lastToDraw.get(gl) !== this) {
      this.#device.gpu.regl._refresh()
      this.#device.gpu.resetUnpacking()
    }
    lastToDraw.set(gl, this)
    this.#device.gpu.noise.bind()
    return this.#device
  }

  #clear({ gl, regl }: Gpu, { viewport }: Settings): void {
    this.to.bind()
    if (!viewport) {
      regl.clear(CLEARED)
      return
    }
    // regl's own would clear the whole canvas.
    gl.enable(gl.SCISSOR_TEST)
    gl.scissor(viewport[0], viewport[1], viewport[2], viewport[3])
    gl.depthMask(true)
    gl.clearColor(0, 0, 0, 1)
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
    regl._refresh()
  }

  draw(settings: Settings, stats: RenderStats): void {
    const { world, to } = this
    const viewers = viewerStore(world).entries
    const viewerId: EntityId | undefined = settings.viewer ?? viewers.keys().next().value
    const viewer = viewerId === undefined ? undefined : viewers.get(viewerId)?.values
    const { gpu, hookUniforms } = this.#prepareDevice()
    if (to.target.canvas) this.#clear(gpu, settings)
    if (viewerId === undefined || !viewer || to.viewport.width < 1 || to.viewport.height < 1) return

    const terrains = terrainStore(world).entries
    const environment = environmentOf(world)
    let farthest = 0
    for (const { config } of terrains.values()) farthest = Math.max(farthest, config.viewDistance)
    this.#frame.update(viewer, environment, settings, to, farthest)

    const uniforms = settings.surface ? hookUniforms.read(settings.surface) : NO_UNIFORMS
    const frame = this.#frame
    const views = this.#views
    let count = 0
    for (const terrain of terrains.values())
      if (terrain.details.has(viewerId)) views[count++] = this.#viewOf(terrain, gpu)
    views.length = count
    this.#meshes ??= optionalCode.MeshPass && new optionalCode.MeshPass(world, to)
    const meshes = this.#meshes
    meshes?.prepare(gpu, frame, views, stats)
    for (const view of views) {
      const detail = view.terrain.details.get(viewerId) as Detail
      view.draw(frame, detail, to, uniforms, meshes?.isEmpty === false, stats)
      meshes?.draw(gpu, frame, view, uniforms, stats)
    }
    if (views.length === 0) meshes?.draw(gpu, frame, null, uniforms, stats)
    to.bind()
    if (environment.sky && (settings.sky ?? (to.target.canvas && !settings.debug))) this.#drawSky(gpu, frame)
  }

  #drawSky(gpu: Gpu, frame: Frame): void {
    if (this.#sky?.gpu !== gpu || this.#sky.revision !== frame.shaderRevision)
      this.#sky = { gpu, revision: frame.shaderRevision, command: skyCommand(gpu, frame) }
    this.#sky.command(frame.props)
  }

  /** Frees every GPU object. Decoded images stay, for the next frame to upload. */
  dropDevice(): void {
    for (const held of this.#resources.values()) {
      held.view?.dispose()
      held.view = undefined
    }
    this.#meshes?.dropDevice()
    this.#device?.hookUniforms.dispose()
    this.#device?.gpu.dispose()
    this.#device = undefined
  }

  dispose(): void {
    for (const { release } of this.#resources.values()) release()
    this.#meshes?.dispose()
    this.dropDevice()
    lastToDraw.delete(this.to.gl)
  }
}
