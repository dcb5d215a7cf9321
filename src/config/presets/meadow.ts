import type { Preset } from './preset.ts'

/** Rolling downs, with rock only where a bank is steep. */
export const meadow: Preset = {
  shape: {
    type: 'sum',
    shapes: [
      {
        type: 'erode',
        wavelength: 430,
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
    { name: 'woods', texture: 'grass', color: '#b8c8b8', patches: { size: 420, cover: 0.27, blend: 0.12 } },
    { name: 'earth', texture: 'dirt', slope: { min: 34, blend: 9, ragged: 7 } },
    { name: 'rock', texture: 'rock', slope: { min: 38, blend: 6, ragged: 6 } },
  ],
  scatter: [
    { model: 'oak', density: 0.007, spacing: 5, layer: 'woods', size: [0.7, 1.5] },
    { name: 'lone oak', model: 'oak', density: 0.00012, layer: 'grass', size: [0.8, 1.6] },
    { model: 'bush', density: 0.004, slope: { max: 28 }, patches: { size: 60, cover: 0.35 }, size: [0.7, 2] },
    { model: 'grass', density: 3.5, slope: { max: 25 }, size: [0.6, 1.3], tilt: 0.7 },
  ],
}
