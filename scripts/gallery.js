// Renders the pictures in docs/gallery again. Arguments name pictures; with none, all that are there.
import { readdirSync } from 'node:fs'
import { parse } from 'node:path'
import { withSite } from './site.js'

const named = process.argv.slice(2)
await withSite(async (open) => {
  for (const name of named.length > 0 ? named : readdirSync('docs/gallery').map((file) => parse(file).name)) {
    const page = await open(
      name === 'three-terrain-generator' ? 'bench/terrain-generator.html' : `demos/gallery.html?${name}`,
    )
    await page.screenshot({ path: `docs/gallery/${name}.jpg`, quality: 85 })
    console.log(name)
  }
})
