import type { Buffer, Elements, VertexArrayObject } from 'regl'
import { type Gpu, Texture, UNITS } from '../gpu.ts'
import { InstanceBuffer } from '../instance-buffer.ts'
import { shaderSource } from '../shader-source.ts'
import bakeFrag from '../shaders/scatter/bake-card.frag.glsl?raw'
import bakeVert from '../shaders/scatter/bake-card.vert.glsl?raw'
import card from '../shaders/scatter/card.glsl?raw'
import cutout from '../shaders/scatter/cutout.glsl?raw'
import { type MeshBuilder, VERTEX_FLOATS } from './mesh-builder.ts'

/** Instances are listed in runs of this many, which the shader finds in the pool. */
const RUN = 32
/** A mesh with no more triangles than this is drawn as itself at any distance. */
const FEW_TRIANGLES = 32
/** Others become cards at this many times their largest extent, where that is about 190 pixels at 1080p. */
const CARD_RANGE = 5
const CARD_SIDE = 256
/** Radians above the horizon of the two pictures that a card blends. */
const CARD_VIEWS = [0.1, 1.25]

const QUAD_CORNERS = [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0]
const QUAD_INDICES = [0, 1, 2, 2, 1, 3]

export const MESH_ATTRIBUTES = { position: 0, normal: 1, color: 2, cutout: 3 }

/** Runs of instances, and the vertices that each is drawn with. */
export interface Batch {
  runs: InstanceBuffer
  runLength: number
  vao: VertexArrayObject
  /** Of one instance. */
  vertexCount: number
  /** In all its runs. */
  instances: number
}

/** One model on the GPU: its mesh for near instances, and pictures of it for far ones and for shadows. */
export class ModelView {
  /** Its radius, and its lowest and highest y. */
  readonly extent: [radius: number, bottom: number, top: number] = [1e-3, 0, 1e-3]
  /** For size 1. */
  readonly cardRange: number
  readonly meshes: Batch
  readonly cards: Batch
  readonly casters: Batch
  readonly #buffers: (Buffer | Elements)[] = []
  readonly #pictures: Texture[]

  constructor(
    readonly gpu: Gpu,
    { vertices, indices }: MeshBuilder,
  ) {
    const { gl } = gpu
    const { extent } = this
    for (let at = 0; at < vertices.length; at += VERTEX_FLOATS) {
      extent[0] = Math.max(extent[0], Math.hypot(vertices[at], vertices[at + 2]))
      extent[1] = Math.min(extent[1], vertices[at + 1])
      extent[2] = Math.max(extent[2], vertices[at + 1])
    }
    const isSimple = indices.length <= 3 * FEW_TRIANGLES
    this.cardRange = isSimple ? 1e9 : CARD_RANGE * Math.max(2 * extent[0], extent[2] - extent[1])

    // A run's unused instances cost all their vertices, so costly meshes are listed one by one.
    this.meshes = this.#createBatch(vertices, indices, isSimple ? RUN : 1, 4)
    this.cards = this.#createBatch(QUAD_CORNERS, QUAD_INDICES, RUN, 1)
    this.casters = this.#createBatch(QUAD_CORNERS, QUAD_INDICES, RUN, 1)

    const layout = { width: CARD_SIDE, height: CARD_SIDE, layers: CARD_VIEWS.length, filter: 'mipmap' } as const
    this.#pictures = [
      new Texture(gl, UNITS.firstSource, { ...layout, format: gl.SRGB8_ALPHA8 }),
      new Texture(gl, UNITS.secondSource, { ...layout, format: gl.RGBA8 }),
    ]
    this.#bakePictures()
  }

  /** A run is one GL instance, of geometry that is repeated. Instances of a few vertices would leave a GPU mostly idle. */
  #createBatch(vertices: readonly number[], indices: readonly number[], runLength: number, vectors: number): Batch {
    const { regl } = this.gpu
    const vertexCount = vertices.length / (3 * vectors)
    const buffer = regl.buffer(
      Float32Array.from({ length: runLength * vertices.length }, (_, i) => vertices[i % vertices.length]),
    )
    const indexAt = (_: unknown, i: number): number =>
      indices[i % indices.length] + Math.floor(i / indices.length) * vertexCount
    const elements = regl.elements(Uint32Array.from({ length: runLength * indices.length }, indexAt))
    const own = Array.from({ length: vectors }, (_, i) => ({ buffer, size: 3, stride: 12 * vectors, offset: 12 * i }))
    const runs = new InstanceBuffer(regl, 2)
    this.#buffers.push(buffer, elements)
    return {
      runs,
      runLength,
      vertexCount,
      instances: 0,
      vao: regl.vao({ attributes: [...own, ...runs.attributes], elements }),
    }
  }

  #bakePictures(): void {
    const { gpu } = this
    const { gl, regl } = gpu
    const depth = new Texture(gl, UNITS.nearShadowMap, {
      format: gl.DEPTH_COMPONENT16,
      width: CARD_SIDE,
      height: CARD_SIDE,
      filter: 'nearest',
    })
    const bake = gpu.command('bake card', () => ({
      vert: shaderSource([card, bakeVert]),
      frag: shaderSource(['uniform sampler2D noiseMap;', cutout, bakeFrag]),
      vao: gpu.prop('vao'),
      attributes: MESH_ATTRIBUTES,
      instances: 1,
      uniforms: gpu.uniforms(['extent', 'elevation']),
      viewport: { x: 0, y: 0, width: CARD_SIDE, height: CARD_SIDE },
    }))
    for (const [layer, elevation] of CARD_VIEWS.entries()) {
      gpu.drawInto(
        this.#pictures.map((picture) => [picture, layer]),
        depth,
      )
      regl.clear({ color: [0, 0, 0, 0], depth: 1 })
      bake({ vao: this.meshes.vao, extent: this.extent, elevation })
    }
    gpu.drawInto([])
    depth.dispose()
    for (const picture of this.#pictures) picture.generateMipmap()
  }

  bind(): void {
    for (const picture of this.#pictures) picture.bind()
  }

  dispose(): void {
    for (const { vao, runs } of [this.meshes, this.cards, this.casters]) {
      vao.destroy()
      runs.dispose()
    }
    for (const buffer of this.#buffers) buffer.destroy()
    for (const picture of this.#pictures) picture.dispose()
  }
}
