import type { Preset } from './preset.ts'

/** A plateau, cut into benches and cliffs by winding gorges. */
export const canyon: Preset = {
  shape: {
    type: 'sum',
    shapes: [
      {
        type: 'terrace',
        step: 85,
        sharpness: 0.62,
        shape: {
          type: 'erode',
          wavelength: 420,
          strength: 0.9,
          octaves: 4,
          shape: {
            type: 'curve',
            points: [
              [-1, 14],
              [-0.9, 22],
              [-0.55, 190],
              [-0.2, 410],
              [0.2, 430],
              [1, 520],
            ],
            shape: {
              type: 'warp',
              amount: 300,
              wavelength: 2200,
              shape: { type: 'billow', wavelength: 8000, amplitude: 1, octaves: 1, seed: 31 },
            },
          },
        },
      },
      { type: 'fbm', wavelength: 1000, amplitude: 9, octaves: 8, gain: 0.53, base: 22, seed: 32 },
    ],
  },
  layers: [
    { name: 'dust', texture: 'sand', color: '#c8b0a8' },
    {
      name: 'scrub',
      texture: 'grass',
      color: '#ffd8c0',
      patches: { size: 130, cover: 0.36, blend: 0.7 },
      slope: { max: 14 },
    },
    { name: 'talus', texture: 'gravel', color: '#ffc8a4', slope: { min: 17, blend: 10, ragged: 5 } },
    { name: 'sandstone', texture: 'sandstone', color: '#d8dce4', slope: { min: 34, blend: 8, ragged: 5 } },
    {
      name: 'pale bed',
      texture: 'sandstone',
      color: '#f0ffff',
      altitude: { min: 265, max: 335, blend: 14, ragged: 6 },
      slope: { min: 34, blend: 8 },
    },
  ],
  scatter: [
    { model: 'bush', density: 0.012, layer: 'scrub', color: '#f0e8e0', size: [0.6, 2], distance: 800 },
    { model: 'cactus', density: 0.0005, slope: { max: 14 } },
    { model: 'boulder', density: 0.004, layer: 'talus', color: '#ffc49c', size: [0.4, 2.6], tilt: 1 },
    { model: 'grass', density: 0.6, layer: 'scrub', color: '#ffe0d0' },
  ],
}
