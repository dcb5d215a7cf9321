import type { LayerInput } from './material.ts'
import type { ShapeInput } from './shape.ts'

/** Ranges with broad valleys between them, carved by gullies. */
export const defaultShape: ShapeInput = {
  type: 'sum',
  shapes: [
    {
      type: 'erode',
      wavelength: 700,
      octaves: 6,
      shape: {
        type: 'curve',
        points: [
          [-1.4, 20],
          [-0.5, 70],
          [-0.1, 190],
          [0.35, 620],
          [0.9, 1400],
          [1.6, 2200],
        ],
        shape: {
          type: 'sum',
          shapes: [
            { type: 'fbm', wavelength: 19000, amplitude: 0.45, octaves: 1, seed: 1 },
            { type: 'ridged', wavelength: 9000, amplitude: 0.55, base: -0.1, octaves: 2, gain: 0.4 },
            { type: 'fbm', wavelength: 3000, amplitude: 0.14, octaves: 2, gain: 0.35, seed: 2 },
          ],
        },
      },
    },
    { type: 'fbm', wavelength: 420, amplitude: 5, octaves: 6, gain: 0.48, seed: 3 },
  ],
}

export const defaultLayers: LayerInput[] = [
  { name: 'grass', texture: 'grass' },
  { name: 'scree', texture: 'gravel', altitude: { min: 720, blend: 200, ragged: 260 } },
  { name: 'rock', texture: 'rock', slope: { min: 37, blend: 8, ragged: 7 } },
  {
    name: 'snow',
    texture: 'snow',
    altitude: { min: 980, blend: 60, ragged: 220 },
    slope: { max: 44, blend: 6, ragged: 8 },
  },
]
