import { defineConfig, type Plugin } from 'vite'

/** Drops comments and indentation from shaders, which no bundler can do to a string. */
const leanShaders: Plugin = {
  name: 'lean-shaders',
  transform(code, id) {
    if (!id.endsWith('.glsl?raw')) return null
    const source: string = JSON.parse(code.replace(/^export default /, '').replace(/;\s*$/, ''))
    const lines = source.split('\n').map((line) => line.replace(/\/\/.*/, '').trim())
    const lean = lines
      .map((line) => (line.startsWith('#') ? `\n${line}\n` : line.replace(/ ?([,=*/<>?:{}()]) ?/g, '$1')))
      .join('')
    return { code: `export default ${JSON.stringify(lean.replaceAll('\n\n', '\n'))}`, map: null }
  },
}

const ENTRIES = ['index', 'presets']

/** A module for each source file, for bundlers and Node; with `--mode browser`, one file with all but bitecs inside. */
export default defineConfig(({ mode }) => {
  const isBrowser = mode === 'browser'
  return {
    plugins: [leanShaders],
    worker: { rolldownOptions: { output: { minify: true } } },
    build: {
      emptyOutDir: !isBrowser,
      minify: false,
      lib: {
        entry: isBrowser
          ? { browser: 'src/index.ts' }
          : Object.fromEntries(ENTRIES.map((name) => [name, `src/${name}.ts`])),
        formats: ['es'],
      },
      rolldownOptions: isBrowser
        ? { external: ['bitecs'], output: { minify: true } }
        : { external: /^(?!src\/)[@\w][^:]*$/, output: { preserveModules: true, preserveModulesRoot: 'src' } },
    },
  }
})
