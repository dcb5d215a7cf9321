import type { DrawCommand } from 'regl'
import type { Frame } from './frame.ts'
import type { Gpu } from './gpu.ts'
import { type Defines, shaderSource } from './shader-source.ts'
import { hookSource, PREFIX, uniformNames } from './surface-hook.ts'

export interface Pass {
  vert: string[]
  /** What comes before the user's surface function. `main` comes after it. */
  frag: string[]
  main: string
  attributes: Record<string, number>
  /** Back faces are culled while the prop of this name is true. */
  isCulled?: boolean
}

type HookProps = { hook: Record<string, unknown> }

/** An instanced draw to the destination. A feature that is off is compiled out. The uniforms are the keys of `props`. */
export function screenCommand(
  gpu: Gpu,
  frame: Frame,
  name: string,
  features: Defines,
  props: object,
  pass: Pass,
): DrawCommand {
  const { debug, surface: hook } = frame.settings
  const defines: Defines = {
    ...frame.defines,
    ...features,
    SURFACE_HOOK: hook !== null,
    DEBUG: debug !== null,
    [`DEBUG_${debug?.toUpperCase()}`]: debug !== null,
  }
  return gpu.command(`${name} ${debug} ${Object.values(defines)} ${hook?.glsl}`, () => ({
    vert: shaderSource(pass.vert, defines),
    frag: shaderSource([...pass.frag, hook ? hookSource(hook) : '', pass.main], defines),
    vao: gpu.prop('vao'),
    attributes: pass.attributes,
    instances: gpu.prop('instances'),
    uniforms: {
      ...gpu.uniforms(Object.keys(props)),
      ...Object.fromEntries(
        (hook ? uniformNames(hook) : []).map((key) => [PREFIX + key, (_: unknown, { hook }: HookProps) => hook[key]]),
      ),
    },
    viewport: gpu.prop('viewport'),
    scissor: { enable: true, box: gpu.prop('scissor') },
    cull: { enable: pass.isCulled ? gpu.prop('isCulled') : false },
    depth: { func: 'lequal' },
  }))
}
