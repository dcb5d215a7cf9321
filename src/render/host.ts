import { TerrainError } from '../config/errors.ts'
import { bridgeTo } from './host-regl.ts'
import type { Settings, Target } from './options.ts'

export interface Box {
  x: number
  y: number
  width: number
  height: number
}

export function contextOf({ canvas, gl, regl }: Target, settings: Settings): WebGL2RenderingContext {
  const attributes = { alpha: false, antialias: settings.quality.antialias, powerPreference: 'high-performance' }
  const context = canvas ? (canvas as HTMLCanvasElement).getContext('webgl2', attributes) : (gl ?? regl?._gl)
  if (context && 'texStorage3D' in context) return context
  if (regl) throw new TerrainError("this regl is on WebGL1; use createREGL({ gl: canvas.getContext('webgl2') })")
  if (gl) throw new TerrainError("gl is a WebGL1 context; use canvas.getContext('webgl2')")
  throw new TerrainError(
    'the canvas gave no WebGL2 context; use a browser with WebGL2 and hardware acceleration switched on, ' +
      'and a canvas that has no other kind of context',
  )
}

/** Gives a canvas on a page a pixel for each device pixel that it covers. */
function fitToPage(canvas: HTMLCanvasElement, maxRatio: number): void {
  const { clientWidth, clientHeight } = canvas
  const ratio = Math.min(devicePixelRatio, maxRatio)
  const width = Math.round(clientWidth * ratio)
  const height = Math.round(clientHeight * ratio)
  if (width === 0 || height === 0 || (canvas.width === width && canvas.height === height)) return
  canvas.width = width
  canvas.height = height
  // With no CSS size, a canvas is laid out by its pixels and would grow on every frame.
  if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`
  if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = `${clientHeight}px`
}

const createBox = (): Box => ({ x: 0, y: 0, width: 1, height: 1 })

function setBox(box: Box, numbers: ArrayLike<number>): void {
  box.x = numbers[0]
  box.y = numbers[1]
  box.width = numbers[2]
  box.height = numbers[3]
}

/** Where a frame goes, and the host's state that must be put back afterwards. */
export class Destination {
  framebuffer: WebGLFramebuffer | null = null
  readonly viewport = createBox()
  readonly scissor = createBox()
  readonly #host = { viewport: createBox(), scissor: createBox(), isScissored: false }
  readonly #whole = [0, 0, 1, 1]

  constructor(
    readonly gl: WebGL2RenderingContext,
    readonly target: Target,
  ) {}

  begin({ viewport, quality }: Settings): void {
    const { gl } = this
    const { canvas, regl } = this.target
    if (canvas) {
      if ('isConnected' in canvas && canvas.isConnected) fitToPage(canvas, quality.pixelRatio)
      this.#whole[2] = gl.drawingBufferWidth
      this.#whole[3] = gl.drawingBufferHeight
      setBox(this.viewport, viewport ?? this.#whole)
      setBox(this.scissor, viewport ?? this.#whole)
      return
    }
    if (regl) bridgeTo(regl).apply()
    this.framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING)
    const host = this.#host
    const [hostViewport, hostScissor] = [gl.getParameter(gl.VIEWPORT), gl.getParameter(gl.SCISSOR_BOX)]
    host.isScissored = gl.isEnabled(gl.SCISSOR_TEST)
    setBox(host.viewport, hostViewport)
    setBox(host.scissor, hostScissor)
    setBox(this.viewport, viewport ?? hostViewport)
    setBox(this.scissor, host.isScissored ? hostScissor : (viewport ?? hostViewport))
  }

  bind(): void {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.framebuffer)
  }

  end(): void {
    const { gl } = this
    this.bind()
    if (this.target.canvas) return
    const { viewport, scissor, isScissored } = this.#host
    gl.bindVertexArray(null)
    gl.activeTexture(gl.TEXTURE0)
    gl.viewport(viewport.x, viewport.y, viewport.width, viewport.height)
    gl.scissor(scissor.x, scissor.y, scissor.width, scissor.height)
    gl[isScissored ? 'enable' : 'disable'](gl.SCISSOR_TEST)
    gl.disable(gl.CULL_FACE)
    if (this.target.regl) bridgeTo(this.target.regl).refresh()
  }
}
