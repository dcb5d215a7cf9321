import type { Preset } from './preset.ts'

/** Rolling downs, with rock only where a bank is steep. */
export const meadow: Preset = {
  shape: {
    type: 'sum',
    shapes: [
      {
        type: 'erode',
        wavelength: 520,
        strength: 0.75,
        octaves: 4,
        shape: {
          type: 'curve',
          points: [
            [-1.3, 12],
            [-0.3, 40],
            [0.4, 150],
            [1.3, 360],
          ],
          shape: { type: 'fbm', wavelength: 3600, amplitude: 0.8, octaves: 3, gain: 0.42, seed: 11 },
        },
      },
      { type: 'fbm', wavelength: 260, amplitude: 2.2, octaves: 5, gain: 0.45, seed: 12 },
    ],
  },
  layers: [
    { name: 'grass', texture: 'grass' },
    { name: 'lush', texture: 'grass', color: '#c4dcc0', curvature: { max: -0.6, blend: 3, ragged: 1 } },
    { name: 'earth', texture: 'dirt', slope: { min: 27, blend: 9, ragged: 7 } },
    { name: 'rock', texture: 'rock', slope: { min: 33, blend: 6, ragged: 6 } },
  ],
}
