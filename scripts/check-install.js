// Installs the package as a user would, outside the checkout, and runs the README's program under each bundler.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { gzipSync } from 'node:zlib'
import * as esbuild from 'esbuild'
import { decode } from 'fast-png'
import * as vite from 'vite'
import webpack from 'webpack'
import { launchChromium, SOFTWARE } from './chromium.js'

const MAX_GZIPPED_BYTES = 100_000
const checkout = process.cwd()
const scratch = mkdtempSync(join(tmpdir(), 'terrain-install-'))
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })

const firstBlock = (file, language) =>
  readFileSync(file, 'utf8').match(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``))[1]
const program = firstBlock('README.md', 'js')
const importMap = firstBlock('docs/getting-started.md', 'html').match(/<script type="importmap">[\s\S]*?<\/script>/)[0]
const html = (script, head = '') =>
  `<!doctype html><link rel="icon" href="data:,">${head}<canvas width="160" height="90"></canvas><script type="module" src="${script}"></script>`

function createApp(name, source) {
  const root = join(scratch, name)
  mkdirSync(root)
  writeFileSync(join(root, 'package.json'), '{ "private": true, "type": "module" }')
  writeFileSync(join(root, 'main.js'), program)
  writeFileSync(join(root, 'index.html'), html('./main.js'))
  run(root, 'npm', 'install', '--silent', source, 'bitecs')
  return root
}

/** Serves files as they are, with no transform. */
const serveFiles = (root) => vite.preview({ root, configFile: false, logLevel: 'warn', build: { outDir: '.' } })

async function serveBundle(root, script) {
  writeFileSync(join(root, 'index.html'), html(script))
  return serveFiles(root)
}

const HOSTS = {
  async 'Vite dev'(root) {
    return (await vite.createServer({ root, configFile: false, logLevel: 'warn' })).listen()
  },
  async 'Vite build'(root) {
    await vite.build({ root, configFile: false, logLevel: 'warn' })
    return vite.preview({ root, configFile: false, logLevel: 'warn' })
  },
  async esbuild(root) {
    await esbuild.build({
      absWorkingDir: root,
      entryPoints: ['main.js'],
      bundle: true,
      minify: true,
      format: 'esm',
      outfile: 'esbuild.js',
    })
    const bundle = readFileSync(join(root, 'esbuild.js'), 'utf8')
    const { length } = gzipSync(bundle)
    console.log(`the README's program is ${(length / 1000).toFixed(1)} kB minified and gzipped`)
    assert(length <= MAX_GZIPPED_BYTES, 'the bundle is too large')
    for (const unused of ['pale bed', 'not valid JSON', 'heightfield'])
      assert(!bundle.includes(unused), `the bundle has "${unused}"`)
    return serveBundle(root, './esbuild.js')
  },
  async webpack(root) {
    const stats = await promisify(webpack)({
      context: root,
      mode: 'production',
      entry: './main.js',
      output: { path: root, filename: 'webpack.js' },
    })
    assert(!stats.hasErrors(), stats.toString('errors-only'))
    return serveBundle(root, './webpack.js')
  },
  async 'no bundler'(root) {
    writeFileSync(join(root, 'index.html'), html('./main.js', importMap))
    return serveFiles(root)
  },
}

function countWorkerReplies() {
  window.replies = 0
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args)
      this.addEventListener('message', () => window.replies++)
    }
  }
}

async function expectTerrain(browser, server) {
  const page = await browser.newPage({ viewport: { width: 160, height: 90 } })
  const errors = []
  page.setDefaultTimeout(120_000)
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  await page.addInitScript(countWorkerReplies)
  await page.goto(server.resolvedUrls.local[0])
  await page
    .waitForFunction(() => window.replies > 20, null, { polling: 200 })
    .catch((error) => errors.push(error.message))
  const { data, channels } = decode(await page.screenshot())
  await page.close()
  await server.close()
  assert.deepEqual(errors, [])
  const green = data.filter((value, i) => i % channels === 1 && value > data[i - 1] && value > data[i + 1] + 10).length
  assert(green > 0.1 * 160 * 90, `only ${green} pixels are grass`)
}

const IN_NODE = `
  for (const name of ['window', 'document', 'Worker']) Object.defineProperty(globalThis, name, { get() { throw new Error(name) } })
  const { addTerrain, heightAt, parseConfig } = await import('triplanar-terrain')
  const { mixed } = await import('triplanar-terrain/presets')
  const world = (await import('bitecs')).createWorld()
  if (!Number.isFinite(heightAt(world, addTerrain(world, parseConfig(JSON.stringify(mixed))), 1, 2))) process.exit(1)`

const browser = await launchChromium(SOFTWARE)
try {
  const tarball = join(
    scratch,
    run(checkout, 'npm', 'pack', '--silent', '--pack-destination', scratch).trim().split('\n').at(-1),
  )
  console.log(run(checkout, 'npx', 'publint', 'run', tarball, '--strict'))
  console.log(run(checkout, 'npx', 'attw', tarball, '--profile', 'esm-only', '--format', 'ascii', '--no-summary'))

  const apps = [
    ['the tarball', createApp('tarball', tarball), Object.keys(HOSTS)],
    ['a git URL', createApp('git', `git+${pathToFileURL(checkout)}`), ['Vite build']],
  ]
  for (const [source, root, hosts] of apps) {
    run(root, process.execPath, '--input-type=module', '--eval', IN_NODE)
    for (const host of hosts) {
      await expectTerrain(browser, await HOSTS[host](root))
      console.log(`ok: from ${source}, with ${host}`)
    }
  }
} finally {
  await browser.close()
  rmSync(scratch, { recursive: true, force: true })
}
