import type { Preset } from './preset.ts'

/** Worn fells under patchy snow, with ice in the flats. */
export const tundra: Preset = {
  shape: {
    type: 'sum',
    shapes: [
      {
        type: 'erode',
        wavelength: 430,
        strength: 0.85,
        shape: {
          type: 'curve',
          points: [
            [-0.75, 30],
            [-0.25, 48],
            [0.3, 190],
            [0.8, 470],
            [1.3, 640],
          ],
          shape: { type: 'fbm', wavelength: 6000, amplitude: 0.8, octaves: 3, gain: 0.4, seed: 41 },
        },
      },
      {
        type: 'mask',
        mask: { type: 'fbm', wavelength: 6000, amplitude: 4, base: 2.6, octaves: 3, gain: 0.4, seed: 41 },
        inside: { type: 'fbm', wavelength: 900, amplitude: 8, base: 10, octaves: 8, gain: 0.52, seed: 42 },
      },
    ],
  },
  layers: [
    { name: 'heath', texture: 'grass', color: '#ffd8f4' },
    { name: 'stones', texture: 'gravel', color: '#d8dce0', patches: { size: 140, cover: 0.3, blend: 0.4 } },
    { name: 'drifts', texture: 'snow', curvature: { max: -7, blend: 4, ragged: 3 }, altitude: { min: 70 } },
    { name: 'snow', texture: 'snow', altitude: { min: 170, blend: 40, ragged: 110 } },
    { name: 'rock', texture: 'rock', color: '#c8ccd4', slope: { min: 36, blend: 6, ragged: 8 } },
    { name: 'ice', texture: 'ice', altitude: { max: 30.6, blend: 0.8 }, slope: { max: 3, blend: 2 } },
    {
      name: 'snow on the ice',
      texture: 'snow',
      altitude: { max: 31, blend: 1 },
      patches: { size: 110, cover: 0.4, blend: 0.5 },
    },
  ],
  scatter: [
    {
      model: 'pine',
      density: 0.004,
      spacing: 3,
      layer: 'heath',
      patches: { size: 500, cover: 0.25 },
      size: [0.25, 0.7],
      distance: 1400,
    },
    { model: 'boulder', density: 0.004, layer: 'stones', size: [0.25, 1.8], tilt: 1 },
    { model: 'grass', density: 1.5, layer: 'heath', color: '#ffd8e0', size: [0.4, 0.8], tilt: 0.7 },
  ],
}
