import { defineConfig } from 'vite'
import { leanRegl, leanShaders } from './scripts/lean-plugins.js'
import { sharedKernel } from './scripts/shared-kernel.js'

const ENTRIES = ['index', 'presets', 'rapier', 'heightmap']
/**
 * regl and gl-matrix go inside, as only the parts in use, because not every bundler can shake them. So does
 * jsonc-parser, whose entry for Node cannot be bundled.
 */
const EXTERNAL = ['bitecs', 'crc-32', 'fast-png', 'valibot']

/** A module for each source file outside the kernel, for bundlers and Node; with `--mode browser`, one file with all but bitecs inside. */
export default defineConfig(({ mode }) => {
  const isBrowser = mode === 'browser'
  const entryFileNames = ({ name }: { name: string }): string =>
    `${name.replace(/^.*node_modules/, 'vendor').replace(/^src\//, '')}.js`
  return {
    plugins: [leanShaders, leanRegl, sharedKernel()],
    build: {
      emptyOutDir: !isBrowser,
      minify: false,
      license: { fileName: isBrowser ? 'browser.licenses.md' : 'vendor/licenses.md' },
      lib: {
        entry: isBrowser
          ? { browser: 'src/index.ts' }
          : Object.fromEntries(ENTRIES.map((name) => [name, `src/${name}.ts`])),
        formats: ['es'],
      },
      rolldownOptions: isBrowser
        ? { external: ['bitecs'], output: { minify: true } }
        : { external: EXTERNAL, output: { preserveModules: true, preserveModulesRoot: 'src', entryFileNames } },
    },
  }
})
