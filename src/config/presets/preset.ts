import type { LayerInput } from '../material.ts'
import type { ScatterInput } from '../scatter.ts'
import type { ShapeInput } from '../shape.ts'

/** A whole config, and also a biome once it has a name and a climate. */
export interface Preset {
  shape: ShapeInput
  layers: LayerInput[]
  scatter: ScatterInput[]
}
