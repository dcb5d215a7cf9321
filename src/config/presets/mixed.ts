import type { ShapeInput } from '../shape.ts'
import type { TerrainInput } from '../terrain.ts'
import { alpine } from './alpine.ts'
import { canyon } from './canyon.ts'
import { desert } from './desert.ts'
import { islands } from './islands.ts'
import { meadow } from './meadow.ts'
import { tundra } from './tundra.ts'
import { volcanic } from './volcanic.ts'

const ocean: ShapeInput = { type: 'fbm', wavelength: 5000, amplitude: 25, base: -110, octaves: 2, seed: 71 }

/** Continents of every other preset. The wettest climates are the sea, and islands lie off the warm coasts. */
export const mixed: TerrainInput = {
  seaLevel: 0,
  biomeSize: 11000,
  biomeBlend: 2850,
  biomes: [
    { name: 'meadow', climate: { temperature: 0.55, moisture: 0.55 }, ...meadow },
    { name: 'alpine', climate: { temperature: 0.33, moisture: 0.42 }, ...alpine },
    { name: 'tundra', climate: { temperature: 0.1, moisture: 0.55 }, ...tundra },
    { name: 'canyon', climate: { temperature: 0.62, moisture: 0.27 }, ...canyon },
    { name: 'desert', climate: { temperature: 0.87, moisture: 0.33 }, ...desert },
    { name: 'volcanic', climate: { temperature: 0.3, moisture: 0.08 }, ...volcanic },
    {
      name: 'islands',
      climate: { temperature: 0.75, moisture: 0.72 },
      shape: islands.shape,
      layers: islands.layers,
      scatter: islands.scatter,
    },
    { name: 'ocean', climate: { temperature: 0.42, moisture: 0.88 }, shape: ocean, layers: islands.layers },
  ],
}
