import { parseConfig, type TerrainInput } from 'triplanar-terrain'
import * as presets from 'triplanar-terrain/presets'
import { BATCH, batchOf, exhibit, load, quantile, type Row, race } from '../measure.ts'
import { createStage, type Stage } from '../stage.ts'

const seed = new URLSearchParams(location.search).get('seed') ?? 11

export async function frameTime({ world, terrain, gl, render }: Stage): Promise<number> {
  await load(world, terrain)
  return (await race({ ours: batchOf(gl, () => render(world)) }, 3)).ours / BATCH
}

/** Places 23 km apart, from the air and on foot. */
async function tour(what: string, config: TerrainInput, scatter = false, views = 12): Promise<Row> {
  const stage = createStage({ seed, ...config }, { quality: { scatter } })
  const times: number[] = []
  let triangles = 0
  for (let i = 0; i < views; i++) {
    stage.moveTo(19000 * (i >> 1), -13000 * (i >> 1), i & 1 ? 1.8 : 400)
    times.push(await frameTime(stage))
    triangles = Math.max(triangles, stage.render.stats.triangles)
    if (i % 4 === 0) exhibit(stage.gl, what)
  }
  const { geometryBytes, textureBytes, drawCalls } = stage.render.stats
  const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(0)} MB`
  stage.close()
  const note = `worst ${Math.max(...times).toFixed(2)}; ${drawCalls} draw; up to ${triangles} triangles; geometry ${megabytes(geometryBytes)}; textures ${megabytes(textureBytes)}`
  return { what, unit: 'ms a frame', ours: quantile(times, 0.5), note }
}

/** The same shape and rules in every biome, under tints of their own, so that only the number of biomes differs. */
function tinted(count: number): TerrainInput {
  const biomes = Array.from({ length: count }, (_, i) => ({
    name: `biome ${i}`,
    climate: { temperature: 0.2 + 0.2 * (i & 3), moisture: 0.2 + 0.2 * (i >> 2) },
    layers: parseConfig('{}').layers.map((layer) => ({
      ...layer,
      color: `#${(0xffffff - 0x280000 * (i & 3) - 0x2800 * (i >> 2)).toString(16)}`,
    })),
  }))
  return { biomes }
}

export async function* worlds(): AsyncGenerator<Row> {
  yield await tour('The default world', {})
  yield await tour('The mixed world', presets.mixed)
  yield await tour('The mixed world with its scatter', presets.mixed, true)
  yield await tour('One biome', tinted(1))
  yield await tour('16 biomes', tinted(16))
  yield await tour('The default world to 160 km', { viewDistance: 160000 })
}

export async function* eachPreset(): AsyncGenerator<Row> {
  const { mixed: _, ...single } = presets
  for (const [name, config] of Object.entries(single)) yield await tour(`${name}, with its scatter`, config, true, 4)
}
