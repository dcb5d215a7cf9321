import type { VertexArrayObject } from 'regl'
import { sameData } from '../config/validate.ts'
import { DISC_CHUNKS } from '../land/detail.ts'
import { wrap } from '../land/math.ts'
import { CHUNK_CELLS, CHUNK_VERTICES } from '../land/tile.ts'
import { atlasSide, type ChunkAtlas, SLOTS_A_LEVEL, slotOf } from './chunk-atlas.ts'
import { type Gpu, Texture, UNITS } from './gpu.ts'
import { InstanceBuffer } from './instance-buffer.ts'
import { shaderSource } from './shader-source.ts'
import bakeFrag from './shaders/bake-light.frag.glsl?raw'
import bakeVert from './shaders/bake-light.vert.glsl?raw'

/** All that baked light depends on, besides the heights. */
interface LightConditions {
  sunDirection: readonly number[]
  seaLevel: number
  shadows: boolean
  occlusion: boolean
  /** Shadows fall from the whole view, so a chunk baked before all of it had loaded is baked again. */
  isHorizonLoaded: boolean
}

/** Where rays may go. Each key is a uniform. */
export interface RayLimits {
  cellSize: number
  topHeight: number
  /** In level-0 cells: x, z and radius of the ground that is loaded. */
  loadedDisc: readonly [x: number, z: number, radius: number]
}

/** An edit can throw a shadow any distance, so all is baked again, but only this many frames later. */
const EDIT_DELAY = 4

const SIDE = atlasSide(CHUNK_VERTICES)

/**
 * Sun and sky visibility at each vertex, found by marching over the height atlas when a chunk first shows or the sun
 * moves. It is fixed to the ground and morphs with it, so it cannot swim, and a frame in which nothing is new is free.
 */
export class LightBaker {
  readonly #texture: Texture
  readonly #instances: InstanceBuffer
  readonly #vao: VertexArrayObject
  /** For each slot, the atlas's stamp when it was baked. */
  readonly #baked: Float64Array
  readonly #queues: number[][]
  #conditions: LightConditions | undefined
  #tileRevision = 0
  #framesBehind = 0

  constructor(
    readonly gpu: Gpu,
    readonly atlas: ChunkAtlas,
  ) {
    const { gl, regl } = gpu
    const layout = { format: gl.RG8, width: SIDE, height: SIDE, layers: atlas.levels, filter: 'linear' } as const
    this.#texture = new Texture(gl, UNITS.lightAtlas, layout)
    this.#instances = new InstanceBuffer(regl, 1)
    this.#vao = regl.vao([
      [
        [0, 0],
        [1, 0],
        [0, 1],
        [1, 1],
      ],
      ...this.#instances.attributes,
    ])
    this.#baked = new Float64Array(atlas.stamps.length)
    this.#queues = Array.from({ length: atlas.levels }, () => [])
  }

  get bytes(): number {
    return 2 * SIDE * SIDE * this.atlas.levels
  }

  /** An edit has not been baked yet. */
  get isBehind(): boolean {
    return this.#framesBehind > 0
  }

  #require(slot: number): void {
    if (this.#baked[slot] === this.atlas.stamps[slot]) return
    this.#baked[slot] = this.atlas.stamps[slot]
    this.#queues[Math.floor(slot / SLOTS_A_LEVEL)].push(slot)
  }

  /** Bakes those of `slots` and their parents that are new, or all if the conditions are. Returns the number of draws. */
  bake(slots: readonly number[], conditions: LightConditions, limits: () => RayLimits): number {
    const { indices, levels } = this.atlas
    const { tileRevision } = this.atlas.terrain
    if (tileRevision !== this.#tileRevision) this.#framesBehind++
    if (this.#framesBehind > EDIT_DELAY || !sameData(conditions, this.#conditions)) {
      this.#baked.fill(0)
      this.#tileRevision = tileRevision
      this.#framesBehind = 0
    }
    this.#conditions = conditions
    for (const slot of slots) {
      const coarser = Math.floor(slot / SLOTS_A_LEVEL) + 1
      this.#require(slot)
      if (coarser < levels) this.#require(slotOf(coarser, indices[2 * slot] >> 1, indices[2 * slot + 1] >> 1))
    }
    let draws = 0
    for (const queue of this.#queues) {
      if (queue.length === 0) continue
      this.#draw(queue, conditions, limits())
      queue.length = 0
      draws++
    }
    return draws
  }

  #draw(
    slots: readonly number[],
    { shadows, occlusion, sunDirection, seaLevel }: LightConditions,
    limits: RayLimits,
  ): void {
    const { gpu, atlas } = this
    const level = Math.floor(slots[0] / SLOTS_A_LEVEL)
    const cells = CHUNK_CELLS << level
    const [discX, discZ, loadedRadius] = limits.loadedDisc
    // A chunk's index is passed modulo the period of the coarsest ring, which keeps it exact in a float.
    const period = DISC_CHUNKS << (atlas.levels - 1 - level)
    this.#instances.clear()
    for (const slot of slots) {
      const [x, z] = [atlas.indices[2 * slot], atlas.indices[2 * slot + 1]]
      this.#instances.push(wrap(x, period), wrap(z, period), x * cells - discX, z * cells - discZ)
    }
    this.#instances.upload()

    const { cellSize, topHeight } = limits
    const uniforms = { level, rootLevel: atlas.levels - 1, cellSize, topHeight, loadedRadius, sunDirection, seaLevel }
    const bake = gpu.command(`bake ${shadows} ${occlusion}`, () => ({
      vert: shaderSource([bakeVert]),
      frag: shaderSource([bakeFrag], { SHADOWS: shadows, OCCLUSION: occlusion }),
      vao: gpu.prop('vao'),
      attributes: { corner: 0, chunk: 1 },
      primitive: 'triangle strip',
      count: 4,
      instances: gpu.prop('instances'),
      uniforms: gpu.uniforms(Object.keys(uniforms)),
      viewport: { x: 0, y: 0, width: SIDE, height: SIDE },
      depth: { enable: false },
    }))
    gpu.drawInto([[this.#texture, level]])
    bake({ ...uniforms, vao: this.#vao, instances: slots.length })
  }

  bind(): void {
    this.#texture.bind()
  }

  dispose(): void {
    this.#texture.dispose()
    this.#vao.destroy()
    this.#instances.dispose()
  }
}
