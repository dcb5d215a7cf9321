import type { DrawCommand } from 'regl'
import type { Frame } from './frame.ts'
import type { Gpu } from './gpu.ts'
import { BLOCK_ROWS } from './material-table.ts'
import { type Defines, shaderSource } from './shader-source.ts'
import atmosphere from './shaders/atmosphere.glsl?raw'
import debug from './shaders/debug.glsl?raw'
import detile from './shaders/detile.glsl?raw'
import ground from './shaders/ground.glsl?raw'
import layers from './shaders/layers.glsl?raw'
import lighting from './shaders/lighting.glsl?raw'
import output from './shaders/output.glsl?raw'
import reliefEncoding from './shaders/relief-encoding.glsl?raw'
import sea from './shaders/sea.glsl?raw'
import surface from './shaders/surface.glsl?raw'
import terrainFrag from './shaders/terrain.frag.glsl?raw'
import terrainVert from './shaders/terrain.vert.glsl?raw'
import triplanar from './shaders/triplanar.glsl?raw'
import { hookSource, PREFIX, uniformNames } from './surface-hook.ts'

const FRAGMENT = [reliefEncoding, atmosphere, output, surface, ground, triplanar, detile, layers, lighting, sea, debug]

type HookProps = { hook: Record<string, unknown> }

/** The one draw of a terrain. A feature that is off is compiled out. The uniforms are the keys of `props`. */
export function terrainCommand(gpu: Gpu, frame: Frame, features: Defines, props: object): DrawCommand {
  const { quality, debug: view, surface: hook } = frame.settings
  const defines: Defines = {
    ...frame.defines,
    ...features,
    BLOCK_ROWS,
    NORMAL_MAPS: quality.normalMaps,
    SPECULAR: quality.specular,
    SHORTCUTS: quality.shortcuts,
    // Two taps cannot stand for a longer footprint than this without sparkling.
    MAX_STRETCH: Math.min(2, Math.log2(quality.anisotropy)).toFixed(2),
    SURFACE_HOOK: hook !== null,
    DEBUG: view !== null,
    [`DEBUG_${view?.toUpperCase()}`]: view !== null,
  }
  const hookNames = hook ? uniformNames(hook) : []
  const key = `terrain ${view} ${Object.values(defines)} ${hookNames} ${hook?.glsl}`
  return gpu.command(key, () => {
    const frag = shaderSource([...FRAGMENT, hook ? hookSource(hook) : '', terrainFrag], defines)
    return {
      vert: shaderSource([terrainVert], defines),
      frag,
      vao: gpu.prop('vao'),
      attributes: { gridPoint: 0, placement: 1, addressing: 2 },
      instances: gpu.prop('instances'),
      uniforms: {
        ...gpu.uniforms(Object.keys(props)),
        ...Object.fromEntries(
          hookNames.map((name) => [PREFIX + name, (_: unknown, { hook }: HookProps) => hook[name]]),
        ),
      },
      viewport: gpu.prop('viewport'),
      scissor: { enable: true, box: gpu.prop('scissor') },
      cull: { enable: gpu.prop('isCulled') },
      depth: { func: 'lequal' },
    }
  })
}
