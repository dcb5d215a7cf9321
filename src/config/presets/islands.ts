import type { Preset } from './preset.ts'

/** Steep green islands with beaches and shallows. */
export const islands: Preset & { seaLevel: number } = {
  seaLevel: 0,
  shape: {
    type: 'sum',
    shapes: [
      {
        type: 'erode',
        wavelength: 380,
        shape: {
          type: 'curve',
          points: [
            [-0.6, -90],
            [-0.05, -26],
            [0.12, -5],
            [0.25, 3],
            [0.36, 26],
            [0.7, 260],
            [1.3, 620],
          ],
          shape: { type: 'fbm', wavelength: 4600, amplitude: 0.75, octaves: 4, gain: 0.42, seed: 61 },
        },
      },
      { type: 'fbm', wavelength: 900, amplitude: 3, octaves: 7, gain: 0.55, seed: 62 },
    ],
  },
  layers: [
    { name: 'sand', texture: 'sand', color: '#e8f0ff' },
    { name: 'grass', texture: 'grass', color: '#e4f8e4', altitude: { min: 2.8, blend: 1.5, ragged: 1.2 } },
    { name: 'rock', texture: 'rock', color: '#d0ccc4', slope: { min: 43, blend: 8, ragged: 8 } },
  ],
  scatter: [
    {
      model: 'palm',
      density: 0.005,
      spacing: 3,
      altitude: { min: 2, max: 14, blend: 2 },
      slope: { max: 22 },
      patches: { size: 120, cover: 0.55 },
    },
    {
      name: 'jungle',
      model: 'oak',
      density: 0.007,
      spacing: 4,
      layer: 'grass',
      altitude: { min: 16, blend: 10 },
      patches: { size: 300, cover: 0.7 },
      color: '#e4f8e4',
    },
    { model: 'grass', density: 2.5, layer: 'grass', color: '#e4f8e4', tilt: 0.7 },
  ],
}
