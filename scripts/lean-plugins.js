// Build plugins for what a user's bundler cannot shrink.

/** Drops comments and spaces from shaders. */
export const leanShaders = {
  name: 'lean-shaders',
  transform(code, id) {
    if (!id.endsWith('.glsl?raw')) return null
    const source = JSON.parse(code.replace(/^export default /, '').replace(/;\s*$/, ''))
    const lines = source.split('\n').map((line) => line.replace(/\/\/.*/, '').trim())
    const tight = (line) =>
      line.replace(/ ?([,;%^*/<>?:{}()&|]|[-+!]?=) ?/g, '$1').replace(/(?<=[\w.)\]]) ([+-]) (?=[\w.(])/g, '$1')
    const lean = lines.map((line) => (line.startsWith('#') ? `\n${line}\n` : tight(line))).join('')
    return { code: `export default ${JSON.stringify(lean.replaceAll('\n\n', '\n'))}`, map: null }
  },
}

/** Textures, framebuffers and reads are raw GL here. These are what the rest of regl still asks of their managers. */
const UNUSED_IN_REGL = {
  createTextureSet: '{ clear() {}, refresh() {} }',
  wrapRenderbuffers: '{ clear() {} }',
  wrapFBOState: '{ cur: null, next: null, clear() {} }',
  wrapReadPixels: 'null',
  createCanvas: 'null',
  createTimer: 'null',
  // Commands are never called with a list of props, profiled, or given a framebuffer.
  emitBatchProc: 'null',
  emitProfile: 'null',
  parseFramebuffer: 'null',
  emitPollFramebuffer: 'null',
  parseProfile: 'null',
  // Nor do they nest, or have a context, or any attribute outside a vertex array.
  emitScopeProc: 'null',
  parseContext: '{}',
  emitContext: 'null',
  parseAttributes: '{}',
  emitAttributes: 'null',
  createStream: 'null',
  destroyStream: 'null',
  createElementStream: 'null',
  destroyElementStream: 'null',
  // Data comes as flat arrays, or lists of pairs.
  transpose: 'null',
  flatten3D: 'null',
  flattenRec: 'null',
  // Shaders are always given as text.
  createBody: 'null',
  // An option is a prop as a whole, or not at all.
  splatObject: 'null',
  // It is always given a context with vertex arrays, and neither runs a frame loop nor listens to a canvas.
  parseArgs: '{ ...arguments[0], optionalExtensions: [], onDone() {}, onDestroy() {} }',
  setVAOEmulated: 'null',
  handleRAF: 'null',
  handleContextLoss: 'null',
  handleContextRestored: 'null',
  restoreBuffers: 'null',
  restoreShaders: 'null',
  restoreVAO: 'null',
  frame: 'null',
  addListener: 'null',
  // Of the limits, only the number of attributes is read.
  wrapLimits: '{ maxAttributes: 16 }',
}

/** Conditions in the rest of regl that always come out the same here. */
const FIXED_IN_REGL = [
  [
    /config\.profile(?! =)|(?<!function )isNDArrayLike\(\w+\)|\w+ instanceof ArrayBuffer|isTypedArray\(data\[0\]\)/g,
    false,
  ],
  [
    /(?<=if \()(persist|isBatchInnerLoop|framebuffer|canvas|timer|activeRAF|elementsActive|vao\.buffers\[i\])(?=\))/g,
    false,
  ],
  [/S_ELEMENTS in \w+|(S_PRIMITIVE|S_COUNT|name) in dynamicOptions|'x' in spec|'framebuffer' in options/g, false],
  [/(?<=if \()(type === GL_SAMPLER_.*|!result\.drawVAO .*|Array\.isArray\(VALUE\))(?=\) {)/g, false],
  [/isStatic\(frag\) && isStatic\(vert\)|(?<=if \()args\.shader\.program(?=\))/g, true],
  // These are its two commands that have no shaders.
  [/compileProcedure\({[^}]*}\)/g, null],
  // The only uniforms that are not props are texture units.
  [/isStatic\(arg\)/g, false],
]

/** regl is one closure, so nothing can be shaken out of it. This empties the half of it that is never called. */
export const leanRegl = {
  name: 'lean-regl',
  transform(code, id) {
    if (!id.endsWith('regl.unchecked.js')) return null
    // The tables of texture formats are filled by statements, which no minifier dares to drop.
    let lean = code.replace(/^(FORMAT_|TYPE_SIZES|TEXTURE_|textureFormat|textureType)\w*(\$\d)?\[[\s\S]*?(?<!=)$/gm, '')
    // Commands set no state but the switches and the depth test, which come first.
    lean = lean.replace(/^ {8}case S_DEPTH_RANGE:[\s\S]*?(?=^ {6}})/m, '')
    for (const [name, result] of Object.entries(UNUSED_IN_REGL)) {
      const definition = new RegExp(`^( *)(function ${name}|var ${name} = function) \\([\\s\\S]*?^\\1}`, 'm')
      if (!definition.test(lean)) this.error(`regl has no function ${name}; was it upgraded?`)
      lean = lean.replace(definition, `function ${name}() { return ${result} }`)
    }
    for (const [condition, value] of FIXED_IN_REGL) {
      if (lean.search(condition) < 0) this.error(`regl has no condition ${condition}; was it upgraded?`)
      lean = lean.replace(condition, String(value))
    }
    // As an ES module, it needs none of a bundler's helpers for CommonJS.
    lean = lean.replace(/^[\s\S]*?}\(this, /, 'export default ').replace(/\)\);\s*$/, '()')
    return { code: lean, map: null }
  },
}
