import type { DrawCommand } from 'regl'
import type { MaterialSource } from '../components/material-source.ts'
import { MAX_BIOMES } from '../config/limits.ts'
import type { Frame } from './frame.ts'
import type { Gpu } from './gpu.ts'
import { BLOCK_ROWS } from './material-table.ts'
import { type Pass, screenCommand } from './screen-command.ts'
import type { Defines } from './shader-source.ts'
import atmosphere from './shaders/atmosphere.glsl?raw'
import debug from './shaders/debug.glsl?raw'
import detile from './shaders/detile.glsl?raw'
import ground from './shaders/ground.glsl?raw'
import holes from './shaders/holes.glsl?raw'
import layers from './shaders/layers.glsl?raw'
import lighting from './shaders/lighting.glsl?raw'
import output from './shaders/output.glsl?raw'
import reliefEncoding from './shaders/relief-encoding.glsl?raw'
import rules from './shaders/rules.glsl?raw'
import sea from './shaders/sea.glsl?raw'
import shadows from './shaders/shadows.glsl?raw'
import surface from './shaders/surface.glsl?raw'
import terrainFrag from './shaders/terrain.frag.glsl?raw'
import terrainVert from './shaders/terrain.vert.glsl?raw'
import triplanar from './shaders/triplanar.glsl?raw'

/** The patches of a terrain. */
export const PATCHES: Omit<Pass, 'main'> = {
  vert: [terrainVert],
  frag: [],
  attributes: { gridPoint: 0, placement: 1, addressing: 2 },
  isCulled: true,
}

/** A draw of some geometry through the one triplanar shader. */
export function groundCommand(
  gpu: Gpu,
  frame: Frame,
  name: string,
  features: Defines,
  props: object,
  geometry: Omit<Pass, 'main'>,
): DrawCommand {
  const { quality } = frame.settings
  const defines: Defines = {
    ...features,
    BLOCK_ROWS,
    NORMAL_MAPS: quality.normalMaps,
    SPECULAR: quality.specular,
    SHORTCUTS: quality.shortcuts,
    // Two taps cannot stand for a longer footprint than this without sparkling.
    MAX_STRETCH: Math.min(2, Math.log2(quality.anisotropy)).toFixed(2),
  }
  return screenCommand(gpu, frame, name, defines, props, {
    ...geometry,
    frag: [
      reliefEncoding,
      atmosphere,
      output,
      surface,
      ground,
      holes,
      triplanar,
      detile,
      rules,
      layers,
      shadows,
      lighting,
      sea,
      debug,
      ...geometry.frag,
    ],
    main: terrainFrag,
  })
}

/** The bits of a patch that has every biome and every paint of its source. */
export const allWeightBits = ({ shown, edits }: MaterialSource): number =>
  (2 ** Math.max(1, shown.recipe.biomes.length) - 1) | ((2 ** (edits?.layer.paintNames.length ?? 0) - 1) << MAX_BIOMES)
