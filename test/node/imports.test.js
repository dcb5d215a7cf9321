import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'

/** From the top down, as the docs list them. */
const folders = Array.from(readFileSync('docs/architecture.md', 'utf8').matchAll(/^ {2}(\w+)\/ /gm), ([, name]) => name)
const files = readdirSync('src', { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'))
const imports = files.flatMap((file) =>
  Array.from(readFileSync(`src/${file}`, 'utf8').matchAll(/\b(?:from |import |import\()'([^']+)'/g), ([, path]) => ({
    file,
    path,
  })),
)

/** The entries, directly in `src`, are above every folder. */
const depthOf = (file) => folders.indexOf(file.split('/')[0])

test('the docs list every folder', () => {
  const found = files.flatMap((file) => (file.includes('/') ? file.split('/')[0] : []))
  expect(new Set(found)).toEqual(new Set(folders))
})

test('imports point down the list of folders', () => {
  const pointsUp = ({ file, path }) => depthOf(posix.join(posix.dirname(file), path)) < depthOf(file)
  expect(imports.filter(({ path }) => path.startsWith('.')).filter(pointsUp)).toEqual([])
})

test('land needs no package but its noise', () => {
  const packages = imports.filter(({ file, path }) => file.startsWith('land/') && !path.startsWith('.'))
  expect(new Set(packages.map(({ path }) => path))).toEqual(new Set(['simplex-noise']))
})
