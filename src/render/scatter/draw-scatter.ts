import type { DrawCommand } from 'regl'
import type { Frame } from '../frame.ts'
import type { Gpu } from '../gpu.ts'
import { POOL_ROW } from '../instance-pool.ts'
import { screenCommand } from '../screen-command.ts'
import type { Defines } from '../shader-source.ts'
import atmosphere from '../shaders/atmosphere.glsl?raw'
import drawnGround from '../shaders/drawn-ground.glsl?raw'
import lighting from '../shaders/lighting.glsl?raw'
import output from '../shaders/output.glsl?raw'
import card from '../shaders/scatter/card.glsl?raw'
import cardVert from '../shaders/scatter/card.vert.glsl?raw'
import casterFrag from '../shaders/scatter/caster.frag.glsl?raw'
import cutout from '../shaders/scatter/cutout.glsl?raw'
import instance from '../shaders/scatter/instance.glsl?raw'
import meshVert from '../shaders/scatter/mesh.vert.glsl?raw'
import pictures from '../shaders/scatter/pictures.glsl?raw'
import scatterFrag from '../shaders/scatter/scatter.frag.glsl?raw'
import shadows from '../shaders/shadows.glsl?raw'
import surface from '../shaders/surface.glsl?raw'
import { MESH_ATTRIBUTES } from './model-view.ts'

const CARD_ATTRIBUTES = { corner: 0, run: 1, look: 2 }

/** Draws one model's instances as meshes or as cards. */
export function scatterCommand(gpu: Gpu, frame: Frame, isCard: boolean, features: Defines, props: object): DrawCommand {
  const defines = { ...features, POOL_ROW, CARD: isCard }
  return screenCommand(gpu, frame, 'scatter', defines, props, {
    vert: [atmosphere, drawnGround, instance, card, isCard ? cardVert : meshVert],
    frag: [atmosphere, output, surface, shadows, lighting, cutout, pictures],
    main: scatterFrag,
    attributes: isCard ? CARD_ATTRIBUTES : { ...MESH_ATTRIBUTES, run: 4, look: 5 },
  })
}

/** A model casts its shadow as a card that faces the sun. */
export const CASTER_CARDS = {
  vert: [atmosphere, drawnGround, instance, card, cardVert],
  frag: [pictures, casterFrag],
  attributes: CARD_ATTRIBUTES,
}
