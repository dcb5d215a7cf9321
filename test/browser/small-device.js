import { expect, onTestFinished } from 'vitest'

/** The least that WebGL2 guarantees. */
const LEAST = {
  MAX_TEXTURE_SIZE: 2048,
  MAX_ARRAY_TEXTURE_LAYERS: 256,
  MAX_TEXTURE_IMAGE_UNITS: 16,
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
  MAX_VERTEX_ATTRIBS: 16,
  MAX_DRAW_BUFFERS: 4,
  MAX_UNIFORM_BLOCK_SIZE: 16384,
  MAX_UNIFORM_BUFFER_BINDINGS: 24,
  MAX_FRAGMENT_UNIFORM_VECTORS: 224,
}

/** Both stages count together, and no two uniforms share a vector, so this is stricter than any device. */
function needsOf(gl, program) {
  const each = (count, get) => Array.from({ length: gl.getProgramParameter(program, count) }, (_, i) => get(i))
  const uniforms = each(gl.ACTIVE_UNIFORMS, (i) => gl.getActiveUniform(program, i))
  const loose = uniforms.filter(({ name }) => gl.getUniformLocation(program, name))
  const rows = { [gl.FLOAT_MAT2]: 2, [gl.FLOAT_MAT3]: 3, [gl.FLOAT_MAT4]: 4 }
  const samplers = [gl.SAMPLER_2D, gl.SAMPLER_2D_ARRAY, gl.SAMPLER_2D_SHADOW]
  const blocks = each(gl.ACTIVE_UNIFORM_BLOCKS, (i) =>
    gl.getActiveUniformBlockParameter(program, i, gl.UNIFORM_BLOCK_DATA_SIZE),
  )
  return {
    MAX_TEXTURE_IMAGE_UNITS: loose.filter(({ type }) => samplers.includes(type)).length,
    MAX_FRAGMENT_UNIFORM_VECTORS: loose.reduce((sum, { type, size }) => sum + size * (rows[type] ?? 1), 0),
    MAX_UNIFORM_BLOCK_SIZE: Math.max(0, ...blocks),
  }
}

/** Makes `gl` report the least limits and grant no extension. A call that needs more fails the test. */
export function shrink(gl) {
  const excess = []
  const needs = {
    texStorage2D: (_, __, ___, width, height) => ({ MAX_TEXTURE_SIZE: Math.max(width, height) }),
    texStorage3D: (_, __, ___, width, height, layers) => ({
      MAX_TEXTURE_SIZE: Math.max(width, height),
      MAX_ARRAY_TEXTURE_LAYERS: layers,
    }),
    activeTexture: (unit) => ({ MAX_COMBINED_TEXTURE_IMAGE_UNITS: unit - gl.TEXTURE0 + 1 }),
    enableVertexAttribArray: (index) => ({ MAX_VERTEX_ATTRIBS: index + 1 }),
    drawBuffers: (buffers) => ({ MAX_DRAW_BUFFERS: buffers.length }),
    uniformBlockBinding: (_, __, binding) => ({ MAX_UNIFORM_BUFFER_BINDINGS: binding + 1 }),
    linkProgram: (program) => needsOf(gl, program),
  }
  for (const [method, needsFor] of Object.entries(needs)) {
    const original = gl[method].bind(gl)
    gl[method] = (...args) => {
      original(...args)
      excess.push(...Object.entries(needsFor(...args)).filter(([limit, need]) => need > LEAST[limit]))
    }
  }
  const getParameter = gl.getParameter.bind(gl)
  gl.getParameter = (key) => LEAST[Object.keys(LEAST).find((name) => gl[name] === key)] ?? getParameter(key)
  gl.getExtension = () => null
  gl.getSupportedExtensions = () => []
  onTestFinished(() => {
    delete gl.getExtension
    expect(excess).toEqual([])
  })
  return gl
}
