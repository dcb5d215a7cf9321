const KINDS = [
  'Buffer',
  'Texture',
  'Framebuffer',
  'Renderbuffer',
  'VertexArray',
  'Program',
  'Shader',
  'Sampler',
  'Query',
]

/** The context's live objects. Call it before the first frame, when regl takes the context's methods. */
export function trackObjects(gl) {
  const live = new Set()
  for (const kind of KINDS) {
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)]
    gl[`create${kind}`] = (...args) => {
      const object = create(...args)
      live.add(object)
      return object
    }
    gl[`delete${kind}`] = (object) => {
      live.delete(object)
      remove(object)
    }
  }
  return live
}
