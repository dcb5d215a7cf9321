import { defaultLayers, defaultShape } from '../default-world.ts'
import type { Preset } from './preset.ts'

const [grass, ...above] = defaultLayers

/** The default world's ranges, with forests in its valleys. */
export const alpine: Preset = {
  shape: defaultShape,
  layers: [
    grass,
    // Its dark floor stands for the trees beyond the distance to which they are drawn.
    {
      name: 'forest',
      texture: 'grass',
      color: '#94a8a8',
      altitude: { max: 720, blend: 160, ragged: 140 },
      patches: { size: 700, cover: 0.5, blend: 0.14 },
    },
    ...above,
  ],
  scatter: [
    { model: 'pine', density: 0.014, spacing: 3, layer: 'forest', size: [0.6, 1.45] },
    {
      name: 'lone pine',
      model: 'pine',
      density: 0.0003,
      layer: 'grass',
      altitude: { max: 800, blend: 200 },
      size: [0.4, 1],
    },
    { model: 'boulder', density: 0.0012, slope: { max: 32 }, altitude: { max: 1000 }, size: [0.25, 2], tilt: 1 },
    { model: 'grass', density: 3, layer: 'grass', size: [0.5, 1.1], tilt: 0.7 },
  ],
}
