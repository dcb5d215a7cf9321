import type { DrawCommand } from 'regl'
import type { Frame } from './frame.ts'
import type { Gpu } from './gpu.ts'
import atmosphere from './shaders/atmosphere.glsl?raw'
import output from './shaders/output.glsl?raw'
import skyFrag from './shaders/sky.frag.glsl?raw'

/** Fills the pixels that nothing has been drawn on. It takes the frame's props. */
export function skyCommand(gpu: Gpu, frame: Frame): DrawCommand {
  const { props } = frame
  const defines = { ...frame.defines, CLOUDS: props.cloudCover > 0 }
  return gpu.command(`sky ${Object.values(defines)}`, () => ({
    ...gpu.fullscreen([atmosphere, output, skyFrag], defines, props),
    scissor: { enable: true, box: gpu.prop('scissor') },
    depth: { func: 'lequal', mask: false },
  }))
}
