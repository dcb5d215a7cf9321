import type { Preset } from './preset.ts'

/** Worn fells under patchy snow, with ice in the flats. */
export const tundra: Preset = {
  shape: {
    type: 'sum',
    shapes: [
      {
        type: 'erode',
        wavelength: 560,
        strength: 0.85,
        shape: {
          type: 'curve',
          points: [
            [-0.45, 30],
            [-0.25, 48],
            [0.3, 190],
            [0.8, 560],
            [1.3, 700],
          ],
          shape: { type: 'fbm', wavelength: 6000, amplitude: 0.8, octaves: 3, gain: 0.4, seed: 41 },
        },
      },
      {
        type: 'mask',
        mask: { type: 'fbm', wavelength: 6000, amplitude: 4, base: 2.1, octaves: 3, gain: 0.4, seed: 41 },
        inside: { type: 'fbm', wavelength: 200, amplitude: 3, base: 3, octaves: 6, seed: 42 },
      },
    ],
  },
  layers: [
    { name: 'heath', texture: 'grass', color: '#ffc8d8' },
    { name: 'stones', texture: 'gravel', color: '#d8dce0', patches: { size: 140, cover: 0.3, blend: 0.4 } },
    { name: 'drifts', texture: 'snow', curvature: { max: -2, blend: 2, ragged: 2 } },
    { name: 'snow', texture: 'snow', altitude: { min: 130, blend: 30, ragged: 130 } },
    { name: 'rock', texture: 'rock', color: '#c8ccd4', slope: { min: 32, blend: 6, ragged: 8 } },
    { name: 'ice', texture: 'ice', altitude: { max: 30.6, blend: 0.8 }, slope: { max: 3, blend: 2 } },
  ],
}
