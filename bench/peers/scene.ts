import type { Layer, ViewerValues } from 'triplanar-terrain'
import type { Mesh } from '../drawn-mesh.ts'
import type { TextureSet } from '../texture-sets.ts'

/** What each peer must draw. Layers and texture sets are in the same order. */
export interface PeerScene {
  mesh: Mesh
  viewer: ViewerValues
  layers: readonly Layer[]
  sets: TextureSet[]
}

export interface Peer {
  gl: WebGL2RenderingContext
  draw(): void
}

export const ANISOTROPY = 8
export const SCALE = 0.25
export const FAR = 60000
export const TO_SUN = [-0.89, 0.44, 0.13] as const
