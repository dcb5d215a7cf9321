import type { ViewerValues } from '../config/viewer.ts'

/** The discs of detail around one viewer. */
export interface Detail {
  /** The values that the discs were placed for. */
  viewer: ViewerValues | null
  x: number
  z: number
  /** Above the ground. For an orthographic viewer, the height from which a perspective one would see as much. */
  altitude: number
  /** The height of the ground at the centre. */
  ground: number
  /** The discs have not yet reached their wanted size for the first time. */
  isNew: boolean
  isAboveGround: boolean
  isOrthographic: boolean
  /** The horizontal direction of view, or zero. */
  headingX: number
  headingZ: number
  /** For each level under the root, the radius that the viewer calls for. */
  wanted: Float64Array
  /** The radius in use. It moves a step a frame, and never covers a chunk that is not loaded. */
  radii: Float64Array
  /** The radius to load for. It is negative where the viewer is too high for a level. */
  reach: Float64Array
  /** Volumes show within this radius, and close toward its rim. */
  volumeRadius: number
}

export function createDetail(rootLevel: number): Detail {
  const [wanted, radii, reach] = [0, 1, 2].map(() => new Float64Array(rootLevel))
  return {
    viewer: null,
    x: 0,
    z: 0,
    altitude: 0,
    ground: 0,
    isNew: true,
    isAboveGround: true,
    isOrthographic: false,
    headingX: 0,
    headingZ: 0,
    wanted,
    radii,
    reach,
    volumeRadius: 0,
  }
}
