import type { VertexArrayObject } from 'regl'
import type { Detail } from '../components/discs.ts'
import type { TerrainRecord } from '../components/terrain-record.ts'
import type { Vec3 } from '../config/fields.ts'
import { DISC_CHUNKS } from '../land/detail.ts'
import { wrap } from '../land/math.ts'
import { COARSE_NOISE_PERIOD, FINE_NOISE_PERIOD } from '../land/rule-noise.ts'
import { CHUNK_CELLS } from '../land/tile.ts'
import { ENDLESS } from './collect-patches.ts'
import type { Frame, FrameProps } from './frame.ts'

/** The origin follows the eye in steps of this many cells. Floats on the GPU are relative to it, or to the eye. */
const ORIGIN_STEP = 256
/** Seconds after which the waves repeat, which keeps their phase precise. */
const WAVE_PERIOD = 400
export const NO_SEA = -1e9
const NO_MATRIX: Float32Array = new Float32Array(16)

function createValues() {
  return {
    vao: null as VertexArrayObject | null,
    instances: 0,
    isCulled: true,
    hook: {},
    cellSize: 1,
    viewDistance: 1,
    heightBlend: 0,
    textureSide: 1,
    seaLevel: NO_SEA,
    wavePhase: 0,
    eyeDepth: 0,
    volumeRadius: 0,
    holeScale: 1,
    holePhase: new Float32Array(2),
    origin: new Float32Array(3),
    eyeFromOrigin: new Float32Array(3),
    focusFromOrigin: new Float32Array(2),
    noisePhase: new Float32Array(4),
    // For scatter, volumes and meshes.
    vertexCount: 1,
    extent: [0, 0, 0],
    cardRange: 0,
    rootLevel: 0,
    radii: new Float32Array(16),
    originCell: new Int32Array(2),
    centerFromOrigin: new Float32Array(3),
    shadowReach: 0,
    casterMatrix: NO_MATRIX,
    nearShadowMatrix: NO_MATRIX,
    farShadowMatrix: NO_MATRIX,
  }
}

/** What the props take from a terrain. */
interface PropsSource extends Pick<TerrainRecord, 'volumes' | 'rootLevel'> {
  shown: { recipe: { cellSize: number } }
  config: { viewDistance: number; seaLevel: number | null }
}

/** The props of one terrain's draws, rewritten in place. Each key that a shader declares is a uniform. */
export class TerrainProps {
  readonly values = createValues() as ReturnType<typeof createValues> & FrameProps
  /** Another array whenever it moves. */
  origin: Vec3 = [0, 0, 0]

  #moveOrigin(origin: Vec3): void {
    this.origin = origin
    this.values.origin.set(origin)
    const periods = [FINE_NOISE_PERIOD, COARSE_NOISE_PERIOD]
    this.values.noisePhase.set(periods.flatMap((period) => [wrap(origin[0] / period, 1), wrap(origin[2] / period, 1)]))
  }

  update({ shown, config, volumes, rootLevel }: PropsSource, detail: Detail, { eye, environment, props }: Frame): this {
    const { values } = this
    const { sea } = environment
    const step = ORIGIN_STEP * shown.recipe.cellSize
    const snapped = (axis: number): number => Math.round(eye[axis] / step) * step
    if (this.origin.some((metres, axis) => metres !== snapped(axis)))
      this.#moveOrigin([snapped(0), snapped(1), snapped(2)])

    Object.assign(values, props)
    for (let axis = 0; axis < 3; axis++) values.eyeFromOrigin[axis] = eye[axis] - this.origin[axis]
    values.focusFromOrigin[0] = detail.x - this.origin[0]
    values.focusFromOrigin[1] = detail.z - this.origin[2]
    // Coarse ground may lie above the eye, and must not be seen through from below.
    values.isCulled =
      detail.isAboveGround && detail.radii.every((radius, level) => radius > 0 || detail.wanted[level] === 0)
    values.cellSize = shown.recipe.cellSize
    const period = (DISC_CHUNKS * CHUNK_CELLS) << rootLevel
    for (let axis = 0; axis < 2; axis++)
      values.originCell[axis] = wrap(Math.round(this.origin[2 * axis] / values.cellSize), period)
    values.radii.fill(ENDLESS).set(detail.radii)
    values.rootLevel = rootLevel
    values.viewDistance = config.viewDistance
    values.seaLevel = (sea ? (sea.level ?? config.seaLevel) : null) ?? NO_SEA
    // Under the ground is a cave, which is dry.
    values.eyeDepth = detail.isAboveGround || volumes.size === 0 ? Math.max(0, values.seaLevel - eye[1]) : 0
    return this
  }

  moveWaves({ environment: { sea } }: Frame): void {
    if (sea && this.values.seaLevel !== NO_SEA)
      this.values.wavePhase = wrap((performance.now() * sea.waveSpeed) / (1000 * WAVE_PERIOD), 1)
  }
}
