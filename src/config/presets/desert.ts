import type { Preset } from './preset.ts'

/** A sea of dunes, with sandstone outcrops standing in it. */
export const desert: Preset = {
  shape: {
    type: 'sum',
    shapes: [
      {
        type: 'erode',
        wavelength: 350,
        octaves: 4,
        shape: {
          type: 'curve',
          points: [
            [-1.3, 14],
            [0.42, 50],
            [0.62, 110],
            [1.2, 440],
          ],
          shape: { type: 'fbm', wavelength: 5200, amplitude: 0.8, octaves: 4, gain: 0.45, seed: 21 },
        },
      },
      { type: 'dunes', wavelength: 280, amplitude: 46, angle: 100 },
      { type: 'dunes', wavelength: 58, amplitude: 5, angle: 135, seed: 1 },
    ],
  },
  layers: [
    { name: 'sand', texture: 'sand', color: '#ecd2c0' },
    { name: 'stones', texture: 'gravel', color: '#ffd2a2', altitude: { min: 135, blend: 40, ragged: 40 } },
    {
      name: 'sandstone',
      texture: 'sandstone',
      altitude: { min: 115, blend: 20, ragged: 20 },
      slope: { min: 25, blend: 8, ragged: 6 },
    },
  ],
  scatter: [
    { model: 'cactus', density: 0.0012, spacing: 6, slope: { max: 18 }, altitude: { min: 85, blend: 30 } },
    { model: 'boulder', density: 0.004, layer: 'stones', color: '#ffd8b8', size: [0.3, 2.2], tilt: 1 },
    {
      model: 'bush',
      density: 0.0008,
      slope: { max: 8 },
      patches: { size: 150, cover: 0.4 },
      color: '#ffe0c8',
      size: [0.4, 1],
    },
  ],
}
