import type { AttributeConfig, Buffer, Elements, VertexArrayObject } from 'regl'
import { type Gpu, Texture, UNITS } from '../gpu.ts'
import { InstanceBuffer } from '../instance-buffer.ts'
import { shaderSource } from '../shader-source.ts'
import bakeFrag from '../shaders/scatter/bake-card.frag.glsl?raw'
import bakeVert from '../shaders/scatter/bake-card.vert.glsl?raw'
import card from '../shaders/scatter/card.glsl?raw'
import cutout from '../shaders/scatter/cutout.glsl?raw'
import { type MeshBuilder, VERTEX_FLOATS } from './mesh-builder.ts'

/** Instances are listed in runs of this many, which the shader finds in the pool. */
export const RUN = 64
/** A mesh with no more triangles than this is drawn as itself at any distance. */
const FEW_TRIANGLES = 32
/** Others become cards at this many times their largest extent, where that is about 130 pixels at 1080p. */
const CARD_RANGE = 7
const CARD_SIDE = 256
/** Radians above the horizon of the two pictures that a card blends. */
const CARD_VIEWS = [0.1, 1.25]

export const MESH_ATTRIBUTES = { position: 0, normal: 1, color: 2, cutout: 3 }

/** Runs of instances, and the vertices that each is drawn with. */
export interface Batch {
  runs: InstanceBuffer
  runLength: number
  vao: VertexArrayObject
  triangles: number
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
  readonly #buffers: (Buffer | Elements)[]
  readonly #pictures: Texture[]

  constructor(
    readonly gpu: Gpu,
    { vertices, indices }: MeshBuilder,
  ) {
    const { regl, gl } = gpu
    const { extent } = this
    for (let at = 0; at < vertices.length; at += VERTEX_FLOATS) {
      extent[0] = Math.max(extent[0], Math.hypot(vertices[at], vertices[at + 2]))
      extent[1] = Math.min(extent[1], vertices[at + 1])
      extent[2] = Math.max(extent[2], vertices[at + 1])
    }
    const isSimple = indices.length <= 3 * FEW_TRIANGLES
    this.cardRange = isSimple ? 1e9 : CARD_RANGE * Math.max(2 * extent[0], extent[2] - extent[1])

    const buffer = regl.buffer(new Float32Array(vertices))
    const elements = regl.elements(new Uint32Array(indices))
    const corners = regl.buffer([
      [-1, -1],
      [1, -1],
      [-1, 1],
      [1, 1],
    ])
    const quad = regl.elements(new Uint16Array([0, 1, 2, 2, 1, 3]))
    const attributes = [0, 1, 2, 3].map((i) => ({ buffer, size: 3, stride: 4 * VERTEX_FLOATS, offset: 12 * i }))
    const batchOf = (own: AttributeConfig[], elements: Elements, triangles: number, runLength: number): Batch => {
      const runs = new InstanceBuffer(regl, 2)
      const perRun = runs.attributes.map((attribute) => ({ ...attribute, divisor: runLength }))
      return { runs, runLength, triangles, vao: regl.vao({ attributes: [...own, ...perRun], elements }) }
    }
    this.#buffers = [buffer, elements, corners, quad]
    // A run's unused instances cost all their vertices, so costly meshes are listed one by one.
    this.meshes = batchOf(attributes, elements, indices.length / 3, isSimple ? RUN : 1)
    ;[this.cards, this.casters] = [0, 1].map(() => batchOf([{ buffer: corners, size: 2 }], quad, 2, RUN))

    const layout = { width: CARD_SIDE, height: CARD_SIDE, layers: CARD_VIEWS.length, filter: 'mipmap' } as const
    this.#pictures = [
      new Texture(gl, UNITS.firstSource, { ...layout, format: gl.SRGB8_ALPHA8 }),
      new Texture(gl, UNITS.secondSource, { ...layout, format: gl.RGBA8 }),
    ]
    this.#bakePictures()
  }

  #bakePictures(): void {
    const { gpu } = this
    const { gl, regl } = gpu
    const depth = new Texture(gl, UNITS.shadowMaps, {
      format: gl.DEPTH_COMPONENT16,
      width: CARD_SIDE,
      height: CARD_SIDE,
      layers: 1,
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
        [depth, 0],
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
