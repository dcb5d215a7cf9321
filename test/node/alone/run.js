import { spawnSync } from 'node:child_process'
import { build } from 'vite'

// Inside node_modules, where the bundle finds its dependencies.
const outDir = 'node_modules/.cache/alone'

/** Bundles a program of this folder. The function returned runs it in a Node of its own, with capped heap and time. */
export async function program(name) {
  await build({ logLevel: 'error', build: { outDir, emptyOutDir: false, ssr: `test/node/alone/${name}.js` } })
  return (...args) =>
    spawnSync(process.execPath, ['--expose-gc', '--max-old-space-size=256', `${outDir}/${name}.js`, ...args], {
      encoding: 'utf8',
      timeout: 60_000,
    })
}
