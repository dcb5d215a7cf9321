import type { World } from 'bitecs'
import { viewerStore } from '../components/viewer.ts'
import { TerrainError } from '../config/errors.ts'
import { validatePatch } from '../config/validate.ts'
import { contextOf, Destination } from './host.ts'
import { type RenderOptions, type RenderSettings, type Settings, settingsSchema, splitOptions } from './options.ts'
import { Renderer } from './renderer.ts'
import { NO_STATS, type RenderStats } from './stats.ts'
import { checkHook, uniformNames } from './surface-hook.ts'

export interface RenderSystem {
  /** Draws one frame. Call it after `TerrainSystem`. */
  <W extends World>(world: W): W
  readonly stats: Readonly<RenderStats>
  /** Replaces the settings that it names. */
  configure(settings: RenderSettings): void
  /** Frees all that the system holds on the GPU. It draws nothing afterwards. */
  dispose(): void
}

/** A system that draws the terrains of `world` as one viewer sees them. */
export function createRenderSystem(world: World, options: RenderOptions): RenderSystem {
  const viewers = viewerStore(world)
  const [target, initial] = splitOptions(options)
  const gl = contextOf(target, initial)
  const checked = (next: Settings, previous?: Settings): Settings => {
    if (next.viewer !== null && next.viewer !== previous?.viewer) viewers.get(next.viewer)
    if (next.surface && next.surface.glsl !== previous?.surface?.glsl) checkHook(gl, next.surface)
    if (next.surface) uniformNames(next.surface)
    return next
  }
  let settings = checked(initial)

  const to = new Destination(gl, target)
  const renderer = new Renderer(world, to)
  const stats = { ...NO_STATS }
  let isDisposed = false

  const onContextLost = (event: Event): void => {
    // This asks the browser to restore the context.
    event.preventDefault()
    renderer.dropDevice()
  }
  gl.canvas.addEventListener('webglcontextlost', onContextLost)

  function system<W extends World>(given: W): W {
    if (given !== undefined && given !== world)
      throw new TerrainError('this render system was created for another world')
    Object.assign(stats, NO_STATS)
    if (isDisposed || gl.isContextLost()) return given
    to.begin(settings)
    try {
      renderer.draw(settings, stats)
    } catch (error) {
      // Whatever was being compiled when the context went fails; the next frame starts afresh.
      if (!gl.isContextLost()) throw error
    } finally {
      to.end()
    }
    return given
  }

  return Object.assign(system, {
    stats,
    configure(patch: RenderSettings): void {
      settings = checked(validatePatch(settingsSchema, settings, patch, 'the render settings'), settings)
    },
    dispose(): void {
      isDisposed = true
      gl.canvas.removeEventListener('webglcontextlost', onContextLost)
      renderer.dispose()
    },
  })
}
