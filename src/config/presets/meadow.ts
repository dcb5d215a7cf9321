import type { Preset } from './preset.ts'

/** Rolling downs, with rock only where a bank is steep. */
export const meadow: Preset = {
  shape: {
    type: 'sum',
    shapes: [
      {
        type: 'erode',
        wavelength: 520,
        strength: 1,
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
      { type: 'fbm', wavelength: 1200, amplitude: 8, octaves: 7, seed: 12 },
    ],
  },
  layers: [
    { name: 'grass', texture: 'grass' },
    { name: 'lush', texture: 'grass', color: '#e0f0e0', altitude: { max: 70, blend: 110, ragged: 40 } },
    { name: 'earth', texture: 'dirt', slope: { min: 28, blend: 9, ragged: 7 } },
    { name: 'rock', texture: 'rock', slope: { min: 33, blend: 6, ragged: 6 } },
  ],
}
