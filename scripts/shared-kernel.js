import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { build, normalizePath } from 'vite'

// Workers and the main thread run the same land code. An inlined worker would put it in a user's bundle twice, so the
// package holds it once, as one function that needs nothing from outside. The main thread calls that function, and a
// worker is started from its text.

const ROOT = normalizePath(resolve('src/systems/orders.ts'))
const KERNEL = normalizePath(resolve('src/kernel.js'))
const LAUNCHER = normalizePath(resolve('src/start-worker.js'))

/** Lowered to ES2020, private members would become WeakMaps, which are slow. */
const publicMembers = {
  name: 'public-members',
  enforce: 'pre',
  transform: (code, id) => (id.endsWith('.ts') ? code.replace(/(?<=[.\s])#(?=[a-z])/g, '_') : null),
}

/** In syntax old enough that a user's bundler has no reason to call helpers from it. */
async function bundle(source, plugins = []) {
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === KERNEL ? id : null),
    load: (id) => (id === KERNEL ? source : null),
  }
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'warn',
    plugins: [entry, publicMembers, ...plugins],
    build: {
      write: false,
      minify: false,
      target: 'es2020',
      lib: { entry: KERNEL, formats: ['iife'], name: 'parts' },
      rolldownOptions: { transform: { assumptions: { setPublicClassFields: true } } },
    },
  })
  return output[0].code
}

/** The names that each module under `ROOT` exports. */
async function listExports() {
  const modules = new Map()
  const lister = {
    name: 'lister',
    buildEnd() {
      for (const id of [...this.getModuleIds()].sort())
        if (/\/src\/.*\.ts$/.test(id)) modules.set(id, this.getModuleInfo(id).exports)
    },
  }
  await bundle(`export * from ${JSON.stringify(ROOT)}`, [lister])
  return modules
}

export async function sharedKernel() {
  const modules = await listExports()
  const aliasOf = (id, name) => `${name}$${[...modules.keys()].indexOf(id)}`
  const aliases = [...modules].flatMap(([id, names]) => names.map((name) => aliasOf(id, name)))
  const imports = [...modules].map(
    ([id, names]) => `import { ${names.map((name) => `${name} as ${aliasOf(id, name)}`)} } from ${JSON.stringify(id)}`,
  )
  const body = await bundle(`${imports.join('\n')}\nexport default [${aliases}]`)
  const serve = aliases.indexOf(aliasOf(ROOT, 'serveOrders'))

  return {
    name: 'shared-kernel',
    enforce: 'pre',
    resolveId: (id) => (id.endsWith('?worker&inline') ? LAUNCHER : id === KERNEL ? id : null),
    load(id) {
      if (id === KERNEL)
        return `export function kernel() {\n${body}\nreturn parts\n}\nexport const [${aliases}] = kernel()`
      if (modules.has(id))
        return `export { ${modules.get(id).map((name) => `${aliasOf(id, name)} as ${name}`)} } from ${JSON.stringify(KERNEL)}`
      if (id !== LAUNCHER) return null
      return `import { kernel } from ${JSON.stringify(KERNEL)}
        let url
        export default function startWorker() {
          url ??= URL.createObjectURL(new Blob(['"use strict";(', kernel, ')()[${serve}]()'], { type: 'text/javascript' }))
          return new Worker(url)
        }`
    },
    generateBundle() {
      const source = readFileSync('node_modules/simplex-noise/LICENSE', 'utf8')
      this.emitFile({ type: 'asset', fileName: 'vendor/simplex-noise.license.txt', source })
    },
  }
}
