/** What the last frame drew and holds. */
export interface RenderStats {
  /** One for each terrain in view. The sky is not counted. */
  drawCalls: number
  /** One for each model and level of detail in view. */
  scatterCalls: number
  /** One for each terrain with caves, digs or fills in view. */
  volumeCalls: number
  /** One for each geometry of meshes in view, and source of layers. */
  meshCalls: number
  /** Draws that baked light or shadow maps, for what is new to the view or after the sun moved. */
  bakeCalls: number
  chunks: number
  triangles: number
  /** Of scatter, in the plots in view. Those at a plot's far side may have thinned out. */
  instances: number
  geometryBytes: number
  scatterBytes: number
  textureBytes: number
  /** Textures that still show a neutral stand-in. */
  loadingTextures: number
}

export const NO_STATS: Readonly<RenderStats> = {
  drawCalls: 0,
  scatterCalls: 0,
  volumeCalls: 0,
  meshCalls: 0,
  bakeCalls: 0,
  instances: 0,
  scatterBytes: 0,
  chunks: 0,
  triangles: 0,
  geometryBytes: 0,
  textureBytes: 0,
  loadingTextures: 0,
}
