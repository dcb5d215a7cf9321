import type { Regl } from 'regl'
// Without its checks of every draw's arguments, which here are validated or fixed.
import createREGL from 'regl/dist/regl.unchecked.js'

/** A uniform of a private program, and the value that it has. */
interface Uniform {
  location: WebGLUniformLocation | null
  value: Float64Array
}

/** regl sets every uniform for every draw, and few of them ever change. */
function skipRepeatedUniforms(gl: WebGL2RenderingContext, view: Record<string, unknown>): void {
  view.getUniformLocation = (program: WebGLProgram, name: string): Uniform => ({
    location: gl.getUniformLocation(program, name),
    value: new Float64Array(4),
  })
  for (const kind of ['1f', '2f', '3f', '4f', '1i', '2i', '3i', '4i']) {
    const set = view[`uniform${kind}`] as typeof gl.uniform4f
    view[`uniform${kind}`] = ({ location, value }: Uniform, x: number, y = 0, z = 0, w = 0): void => {
      if (value[0] === x && value[1] === y && value[2] === z && value[3] === w) return
      value[0] = x
      value[1] = y
      value[2] = z
      value[3] = w
      set(location, x, y, z, w)
    }
  }
  for (const name of ['uniformMatrix2fv', 'uniformMatrix3fv', 'uniformMatrix4fv'] as const) {
    view[name] = ({ location }: Uniform, isTransposed: boolean, matrix: Float32Array): void =>
      gl[name](location, isTransposed, matrix)
  }
}

/**
 * A private regl on a WebGL2 context. regl speaks WebGL1, so it gets a view of the context that answers its three
 * extensions with core calls. Neither the context nor any prototype is changed.
 */
export function createReglOn(gl: WebGL2RenderingContext, idleVertexArray: WebGLVertexArrayObject): Regl {
  const view: Record<string, unknown> = {}
  for (const key in gl) {
    const value: unknown = Reflect.get(gl, key)
    if (typeof value === 'function') view[key] = value.bind(gl)
    else Object.defineProperty(view, key, { configurable: true, get: () => Reflect.get(gl, key) })
  }
  // Without a canvas regl adds no listeners; its own recovery from a lost context leaves buffers empty.
  Object.defineProperty(view, 'canvas', { value: null })

  const extensions: Record<string, object> = {
    oes_element_index_uint: {},
    angle_instanced_arrays: {
      drawArraysInstancedANGLE: view.drawArraysInstanced,
      drawElementsInstancedANGLE: view.drawElementsInstanced,
      vertexAttribDivisorANGLE: view.vertexAttribDivisor,
    },
    oes_vertex_array_object: {
      createVertexArrayOES: view.createVertexArray,
      deleteVertexArrayOES: view.deleteVertexArray,
      // regl resets the attributes of the default array, which belongs to the host.
      bindVertexArrayOES: (array: WebGLVertexArrayObject | null) => gl.bindVertexArray(array ?? idleVertexArray),
    },
  }
  const samplers: number[] = [gl.SAMPLER_2D, gl.SAMPLER_2D_ARRAY, gl.SAMPLER_2D_SHADOW]

  view.getExtension = (name: string) => extensions[name.toLowerCase()] ?? null
  view.getActiveAttrib = (program: WebGLProgram, index: number) => {
    const info = gl.getActiveAttrib(program, index)
    return info?.name.startsWith('gl_') ? null : info
  }
  // Members of uniform blocks are hidden, and a sampler is set like an int, to its texture unit.
  view.getActiveUniform = (program: WebGLProgram, index: number) => {
    const info = gl.getActiveUniform(program, index)
    if (!info || gl.getUniformLocation(program, info.name) === null) return null
    return { name: info.name, size: info.size, type: samplers.includes(info.type) ? gl.INT : info.type }
  }
  view.linkProgram = (program: WebGLProgram) => {
    gl.linkProgram(program)
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return
    if (gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS) > 0) gl.uniformBlockBinding(program, 0, BLOCK_BINDING)
  }

  skipRepeatedUniforms(gl, view)

  const regl = createREGL({ gl: view as unknown as WebGLRenderingContext, extensions: Object.keys(extensions) })
  const { destroy } = regl
  regl.destroy = () => {
    // regl owns no textures here, and would unbind the host's behind its cache.
    view.activeTexture = view.bindTexture = () => {}
    destroy()
  }
  return regl
}

/** The last binding point that WebGL2 guarantees. Hosts count up from the first. */
export const BLOCK_BINDING = 23
