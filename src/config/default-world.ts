import type { LayerInput } from './material.ts'
import type { ShapeInput } from './shape.ts'

/** Ranges with broad valleys between them, carved by gullies. */
export const defaultShape: ShapeInput = {
  type: 'sum',
  shapes: [
    {
      type: 'erode',
      wavelength: 900,
      octaves: 6,
      strength: 1.3,
      shape: {
        type: 'curve',
        points: [
          [-1.3, 40],
          [-0.55, 90],
          [-0.15, 260],
          [0.35, 820],
          [0.9, 1650],
          [1.6, 2400],
        ],
        shape: {
          type: 'sum',
          shapes: [
            { type: 'fbm', wavelength: 21000, amplitude: 0.36, octaves: 1, seed: 1 },
            {
              type: 'warp',
              amount: 420,
              wavelength: 4200,
              octaves: 1,
              shape: { type: 'ridged', wavelength: 10000, amplitude: 0.5, octaves: 1 },
            },
            { type: 'fbm', wavelength: 5200, amplitude: 0.3, octaves: 2, gain: 0.4, seed: 2 },
          ],
        },
      },
    },
    { type: 'fbm', wavelength: 1500, amplitude: 5, octaves: 9, gain: 0.56, seed: 3 },
  ],
}

export const defaultLayers: LayerInput[] = [
  { name: 'grass', texture: 'grass' },
  { name: 'scree', texture: 'gravel', altitude: { min: 880, blend: 200, ragged: 200 } },
  { name: 'rock', texture: 'rock', slope: { min: 38, blend: 8, ragged: 7 } },
  {
    name: 'snow',
    texture: 'snow',
    altitude: { min: 1000, blend: 60, ragged: 220 },
    slope: { max: 46, blend: 6, ragged: 8 },
  },
]
