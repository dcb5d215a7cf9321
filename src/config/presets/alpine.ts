import { defaultLayers, defaultShape } from '../default-world.ts'
import type { Preset } from './preset.ts'

/** High ranges over green valleys. It is what a terrain has by default. */
export const alpine: Preset = { shape: defaultShape, layers: defaultLayers }
