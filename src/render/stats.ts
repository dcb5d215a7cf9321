/** What the last frame drew and holds. */
export interface RenderStats {
  /** One for each terrain in view. The sky is not counted. */
  drawCalls: number
  /** Draws that baked light, for chunks new to the view or after the sun moved. */
  bakeCalls: number
  chunks: number
  triangles: number
  geometryBytes: number
  textureBytes: number
  /** Textures that still show a neutral stand-in. */
  loadingTextures: number
}

export const NO_STATS: Readonly<RenderStats> = {
  drawCalls: 0,
  bakeCalls: 0,
  chunks: 0,
  triangles: 0,
  geometryBytes: 0,
  textureBytes: 0,
  loadingTextures: 0,
}
