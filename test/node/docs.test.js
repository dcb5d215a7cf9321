import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, parse, resolve } from 'node:path'
import * as api from 'triplanar-terrain'
import { expect, test } from 'vitest'

const pages = ['README.md', ...readdirSync('docs').flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : []))]
const textOf = (page) => readFileSync(page, 'utf8')
const blocksIn = (page, language) =>
  Array.from(textOf(page).matchAll(RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g')), ([, text]) => text)

test.each(pages)('%s links only to files that exist', (page) => {
  const links = Array.from(textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, path]) => join(dirname(page), path))
  expect(links.filter((path) => !existsSync(path))).toEqual([])
})

test('the reference has every public name', () => {
  expect(Object.keys(api).filter((name) => !textOf('docs/api.md').includes(`\`${name}`))).toEqual([])
})

test('every JSON block in the docs is a valid config', () => {
  const blocks = pages.flatMap((page) => blocksIn(page, 'jsonc?'))
  expect(blocks.length).toBeGreaterThan(2)
  for (const text of blocks) expect(() => api.parseConfig(text)).not.toThrow()
})

test('every script in the docs compiles against the types of the library', () => {
  const folder = 'node_modules/.cache/snippets'
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  const everyName = `import { ${Object.keys(api)} } from 'triplanar-terrain'; `
  const files = pages.flatMap((page) =>
    blocksIn(page, 'js').map((text, i) => {
      const file = `${parse(page).name}-${i + 1}.ts`
      writeFileSync(join(folder, file), text.includes("from 'triplanar-terrain'") ? text : everyName + text)
      return file
    }),
  )
  const project = {
    extends: resolve('tsconfig.json'),
    compilerOptions: { noUnusedLocals: false },
    files: [...files, resolve('test/snippets/context.d.ts'), resolve('src/render/regl-unchecked.d.ts')],
    include: [],
  }
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(project))
  const { stdout, status } = spawnSync(`npx tsc -p ${folder}`, { shell: true, encoding: 'utf8' })
  expect(files.length).toBeGreaterThan(15)
  expect(stdout).toBe('')
  expect(status).toBe(0)
})
