import type { Preset } from './preset.ts'

/** Cratered cones over fields of lava, ash and moss. */
export const volcanic: Preset = {
  shape: {
    type: 'sum',
    shapes: [
      {
        type: 'erode',
        wavelength: 380,
        strength: 1.1,
        shape: {
          type: 'curve',
          points: [
            [-1, 20],
            [0, 70],
            [0.4, 250],
            [0.66, 620],
            [0.8, 1020],
            [0.82, 1010],
            [0.88, 800],
            [1, 760],
          ],
          shape: { type: 'fbm', wavelength: 11000, amplitude: 0.92, octaves: 2, gain: 0.12, seed: 51 },
        },
      },
      { type: 'fbm', wavelength: 900, amplitude: 6, base: 8, octaves: 9, gain: 0.58, seed: 52 },
    ],
  },
  layers: [
    { name: 'ash', texture: 'sand', color: '#585e6c' },
    {
      name: 'moss',
      texture: 'grass',
      color: '#e4dcc8',
      altitude: { max: 230, blend: 200, ragged: 200 },
      patches: { size: 420, cover: 0.6 },
    },
    { name: 'cinders', texture: 'gravel', color: '#c88068', altitude: { min: 760, blend: 200, ragged: 200 } },
    { name: 'basalt', texture: 'basalt', slope: { min: 29, blend: 10, ragged: 9 } },
  ],
  scatter: [
    { model: 'boulder', density: 0.005, slope: { max: 28 }, color: '#8c8c94', size: [0.25, 2.4], tilt: 1 },
    { model: 'grass', density: 1, layer: 'moss', size: [0.4, 0.9], tilt: 0.7 },
  ],
}
