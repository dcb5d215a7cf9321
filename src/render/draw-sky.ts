import type { Frame } from './frame.ts'
import type { Gpu } from './gpu.ts'
import atmosphere from './shaders/atmosphere.glsl?raw'
import output from './shaders/output.glsl?raw'
import skyFrag from './shaders/sky.frag.glsl?raw'

/** Fills the pixels that nothing has been drawn on. */
export function drawSky(gpu: Gpu, frame: Frame): void {
  const { props } = frame
  const defines = { ...frame.defines, CLOUDS: props.cloudCover > 0 }
  const draw = gpu.command(`sky ${Object.values(defines)}`, () => ({
    ...gpu.fullscreen([atmosphere, output, skyFrag], defines, props),
    scissor: { enable: true, box: gpu.prop('scissor') },
    depth: { func: 'lequal', mask: false },
  }))
  draw(props)
}
