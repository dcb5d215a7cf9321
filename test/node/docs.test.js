import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as api from 'triplanar-terrain'
import { expect, test } from 'vitest'

const pages = ['README.md', ...readdirSync('docs').flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : []))]
const textOf = (page) => readFileSync(page, 'utf8')

test.each(pages)('%s links only to files that exist', (page) => {
  const links = Array.from(textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, path]) => join(dirname(page), path))
  expect(links.filter((path) => !existsSync(path))).toEqual([])
})

test('the reference has every public name', () => {
  expect(Object.keys(api).filter((name) => !textOf('docs/api.md').includes(`\`${name}`))).toEqual([])
})

test('every JSON block in the docs is a valid config', () => {
  const blocks = pages.flatMap((page) =>
    Array.from(textOf(page).matchAll(/```jsonc?\n([\s\S]*?)```/g), ([, text]) => text),
  )
  expect(blocks.length).toBeGreaterThan(2)
  for (const text of blocks) expect(() => api.parseConfig(text)).not.toThrow()
})
