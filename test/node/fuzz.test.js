import { readFileSync } from 'node:fs'
import { createWorld, getAllEntities } from 'bitecs'
import { heightAt, loadTerrain, TerrainError } from 'triplanar-terrain'
import { readHeightmap } from 'triplanar-terrain/heightmap'
import { expect, test } from 'vitest'
import { seal, unseal } from '../../src/formats/save-container.ts'
import { createRandom } from '../helpers.js'

const ODD_VALUES = [null, -1, 0, 0.5, 1e300, 2 ** 31, '', '__proto__', 'constructor', [], {}, [[]], true]
const pickFrom = (random) => (items) => items[Math.floor(random() * items.length)]

/** Replaces one value, at a random depth. */
function mutate(holder, random) {
  const key = pickFrom(random)(Object.keys(holder))
  const isLeaf = Object.keys(Object(holder[key])).length === 0 || typeof holder[key] !== 'object'
  if (isLeaf || random() < 0.15) holder[key] = pickFrom(random)(ODD_VALUES)
  else mutate(holder[key], random)
}

test('a saved terrain with a sound checksum and a changed manifest opens, or gets our own error', async () => {
  const payload = Buffer.from(await unseal(new Uint8Array(readFileSync('test/saved/version-1.terrain'))))
  const end = 4 + payload.readUInt32LE(0)
  const random = createRandom(1)
  let opened = 0
  for (let i = 0; i < 600; i++) {
    const manifest = JSON.parse(payload.subarray(4, end))
    mutate(i % 2 ? manifest : manifest.data, random)
    const json = Buffer.from(JSON.stringify(manifest))
    const bytes = await seal([new Uint8Array(Uint32Array.of(json.length).buffer), json, payload.subarray(end)])
    const world = createWorld()
    const result = await loadTerrain(world, bytes).catch((error) => error)
    if (typeof result === 'number') {
      opened++
      expect(heightAt(world, result, 10, 10)).not.toBeNaN()
    } else {
      expect(result, result.stack).toBeInstanceOf(TerrainError)
      expect(getAllEntities(world)).toEqual([])
    }
  }
  expect(opened).toBeGreaterThan(10)
})

test('any bytes read as RAW give a whole map, or our own error', async () => {
  const random = createRandom(2)
  const pick = pickFrom(random)
  for (let i = 0; i < 600; i++) {
    const bytes = Uint8Array.from({ length: pick([0, 1, 2, 4, 8, 18, 36, 128, 256, 1023]) }, () =>
      pick([0, 255, 256 * random()]),
    )
    const options = {
      format: pick(['raw16', 'raw32', 'hgt']),
      width: pick([undefined, 1, 3, 8]),
      byteOrder: pick([undefined, 'big']),
    }
    const result = await readHeightmap(bytes, options).catch((error) => error)
    if (result instanceof Error) expect(result, result.stack).toBeInstanceOf(TerrainError)
    else
      expect([result.values.length, result.values.some((value) => Math.abs(value) === Infinity)]).toEqual([
        result.width * result.height,
        false,
      ])
  }
})
