import type { TerrainInput } from 'triplanar-terrain'
import * as presets from 'triplanar-terrain/presets'
import { patchConfig } from '../../src/config/terrain.ts'
import { createLand } from '../../src/land/land.ts'
import { recipeOf } from '../../src/land/recipe.ts'
import { buildTile, SURFACE_SAMPLES } from '../../src/land/tile.ts'
import { type Row, race, rowOf } from '../measure.ts'
import { babylonTile, FBM, fastNoiseTile, terrainGeneratorTile, threeTile } from '../peers/generators.ts'

type TileMaker = (x: number, z: number, spacing: number) => unknown

const TILES = 120
const NANOSECONDS_A_SAMPLE = 1e6 / (TILES * SURFACE_SAMPLES ** 2)

/** The tile that a worker makes. */
function ourTile(config: TerrainInput): TileMaker {
  const land = createLand(recipeOf(patchConfig(undefined, config)))
  return (x, z, spacing) =>
    buildTile(land, { level: Math.log2(spacing) + 1, x: Math.floor(x / 64 / spacing), z: Math.floor(z / 64 / spacing) })
}

/** Over 500 km, so that every biome and border has its share. */
const scattered = (make: TileMaker, spacing: number) => (): void => {
  for (let i = 1; i <= TILES; i++) make(i * 8317, -((i * 37) % TILES) * 7919, spacing)
}

async function* compare(what: string, makers: Record<string, TileMaker>): AsyncGenerator<Row> {
  const product = Object.fromEntries(Object.keys(makers).map((name) => [name, 1]))
  for (const spacing of [2, 8, 32]) {
    const times = await race(
      Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, scattered(make, spacing)])),
      5,
    )
    for (const name in product) product[name] *= Math.cbrt(times[name])
    yield rowOf(`${what}, ${spacing} m apart`, 'ns a sample', times, NANOSECONDS_A_SAMPLE)
  }
  yield rowOf(`${what}, geometric mean`, 'ns a sample', product, NANOSECONDS_A_SAMPLE)
}

export async function* generation(): AsyncGenerator<Row> {
  yield* compare('6-octave fBm', {
    ours: ourTile({ shape: FBM }),
    'three.js': threeTile,
    Babylon: babylonTile,
    'fastnoise-lite': fastNoiseTile,
  })
  yield* compare('The mixed world', { ours: ourTile(presets.mixed), TerrainGenerator: terrainGeneratorTile })
  for (const [name, config] of Object.entries(presets))
    yield rowOf(
      `${name}, 8 m apart`,
      'ns a sample',
      await race({ ours: scattered(ourTile(config), 8) }, 3),
      NANOSECONDS_A_SAMPLE,
    )
}
