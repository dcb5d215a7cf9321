import { createWorld } from 'bitecs'
import { heightAt, loadTerrain } from 'triplanar-terrain'
import { expect, test } from 'vitest'
import expected from '../saved/version-1.json'
import url from '../saved/version-1.terrain?url'

test('a file that Node saved opens to the same bits in a browser', async () => {
  const world = createWorld()
  const terrain = await loadTerrain(world, await (await fetch(url)).arrayBuffer())
  expect(expected.map(([x, , z]) => [x, heightAt(world, terrain, x, z), z])).toEqual(expected)
})
