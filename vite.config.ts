import { readdirSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'
import { leanRegl, leanShaders } from './scripts/lean-plugins.js'

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))
const pagesIn = (folder: string): string[] =>
  readdirSync(here(folder)).flatMap((file) => (file.endsWith('.html') ? here(`${folder}/${file}`) : []))

/** The demos and the benchmark. They import the library by its public names. */
export default defineConfig({
  base: './',
  // Tests and the benchmark run the same shaders and the same regl as the package has.
  plugins: [leanShaders, leanRegl],
  optimizeDeps: { rolldownOptions: { plugins: [leanRegl] } },
  resolve: {
    alias: [
      { find: /^triplanar-terrain$/, replacement: here('src/index.ts') },
      { find: /^triplanar-terrain\/(.*)/, replacement: here('src/$1.ts') },
    ],
  },
  // Cross-origin isolation gives the benchmark a finer clock.
  server: { headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' } },
  build: {
    outDir: 'site',
    chunkSizeWarningLimit: 8000,
    rolldownOptions: { input: ['demos', 'bench'].flatMap(pagesIn) },
  },
})
