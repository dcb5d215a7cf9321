import { createContext, type Row, type Suite } from './measure.ts'

/** Streaming is first, so that it meets cold code and shaders. */
const SUITES: Record<string, () => Promise<Suite>> = {
  streaming: async () => (await import('./suites/streaming.ts')).streaming,
  generation: async () => (await import('./suites/generation.ts')).generation,
  blocks: async () => (await import('./suites/cave-blocks.ts')).caveBlocks,
  queries: async () => (await import('./suites/queries.ts')).queries,
  sizes: async () => (await import('./suites/sizes.ts')).sizes,
  shading: async () => (await import('./suites/shading.ts')).shading,
  worlds: async () => (await import('./suites/worlds.ts')).worlds,
  presets: async () => (await import('./suites/worlds.ts')).eachPreset,
  scatter: async () => (await import('./suites/scatter.ts')).scatter,
  meshes: async () => (await import('./suites/meshes.ts')).meshes,
  caves: async () => (await import('./suites/caves.ts')).caves,
  editing: async () => (await import('./suites/editing.ts')).editing,
}

const figure = (value: number): string => String(Number(value.toPrecision(3)))

function describe({ what, unit, ours, peers = {}, note }: Row): string {
  const others = Object.entries(peers).map(([name, value]) => `${name} ${figure(value)} (${figure(value / ours)}×)`)
  return [`${what}: ${figure(ours)} ${unit}`, ...others, ...(note ? [note] : [])].join(' | ')
}

async function run(): Promise<string[]> {
  const lines: string[] = []
  const print = (line: string): void => {
    lines.push(line)
    document.querySelector('#results')?.append(`${line}\n`)
    console.log(line)
  }
  const gl = createContext()
  const card = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)
  print(`${card}; ${navigator.hardwareConcurrency} cores`)

  const named = new URLSearchParams(location.search).get('suites')?.split(',')
  const isSoftware = /swiftshader|llvmpipe/i.test(card)
  if (isSoftware && !named) print('This is a software renderer, which says nothing about GPUs. Only CPU suites run.')
  for (const name of named ?? (isSoftware ? ['generation', 'blocks', 'queries', 'sizes'] : Object.keys(SUITES))) {
    if (!Object.hasOwn(SUITES, name)) throw new Error(`no suite "${name}"; use ${Object.keys(SUITES).join(', ')}`)
    for await (const row of (await SUITES[name]())()) print(describe(row))
  }
  print('Done.')
  return lines
}

Object.assign(window, { report: run() })
