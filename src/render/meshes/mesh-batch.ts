import { type EntityId, hasComponent, type World } from 'bitecs'
import type { Buffer, Regl, VertexArrayObject } from 'regl'
import { type PositionStore, readPosition } from '../../components/position-binding.ts'
import type { Vec3 } from '../../config/fields.ts'
import type { Model } from '../../config/scatter.ts'
import { type Frame, HIDDEN } from '../frame.ts'
import { InstanceBuffer } from '../instance-buffer.ts'
import { meshOfModel, VERTEX_FLOATS } from '../scatter/mesh-builder.ts'
import type { ListedMesh } from './mesh-list.ts'
import type { MaterialRows } from './mesh-materials.ts'

export const BATCH_ATTRIBUTES = { position: 0, normal: 1, color: 2, placement: 3, rotation: 4, stretch: 5, masking: 6 }

const VECTORS = 4

/** The meshes that one draw takes: all of one geometry, with layers from one source. */
export class MeshBatch {
  readonly vao: VertexArrayObject
  readonly instances: InstanceBuffer
  readonly triangles: number
  readonly #vertices: Buffer
  /** Of the geometry, around its origin. */
  readonly #radius: number = 0
  readonly #min = new Float64Array(3)
  readonly #max = new Float64Array(3)
  readonly #entities: EntityId[] = []
  readonly #ownPositions: number[] = []
  #isBound = new Uint8Array(0)
  #places = new Float64Array(0)
  #largestScale = 0

  constructor(regl: Regl, geometry: Model) {
    const { vertices, indices } = meshOfModel(geometry)
    for (let at = 0; at < vertices.length; at += VERTEX_FLOATS) {
      this.#radius = Math.max(this.#radius, Math.hypot(vertices[at], vertices[at + 1], vertices[at + 2]))
    }
    const buffer = regl.buffer(new Float32Array(vertices))
    const own = [0, 1, 2].map((i) => ({ buffer, size: 3, stride: 4 * VERTEX_FLOATS, offset: 12 * i }))
    this.#vertices = buffer
    this.triangles = indices.length / 3
    this.instances = new InstanceBuffer(regl, VECTORS)
    this.vao = regl.vao({
      attributes: [...own, ...this.instances.attributes],
      elements: new Uint32Array(indices) as never,
    })
  }

  clear(): void {
    this.instances.clear()
    this.#entities.length = this.#ownPositions.length = this.#largestScale = 0
  }

  add(eid: EntityId, { values, material }: ListedMesh, rows: MaterialRows): void {
    const { instances } = this
    const { position, rotation, scale } = values
    const [x, y, z] = typeof scale === 'number' ? [scale, scale, scale] : scale
    this.#largestScale = Math.max(this.#largestScale, Math.abs(x), Math.abs(y), Math.abs(z))
    this.#entities.push(eid)
    this.#ownPositions.push(position[0], position[1], position[2])
    instances.push(0, 0, 0, rows[0])
    instances.push(rotation[0], rotation[1], rotation[2], rotation[3])
    instances.push(x, y, z, values.space === 'object' ? 1 : 0)
    instances.push(rows[1], rows[2], material.source ? values.seam : 0, 0)
  }

  /** Reads the places of those that follow the game's position store. */
  #follow(Position: PositionStore): void {
    const entities = this.#entities
    const places = this.#places
    for (let i = 0, at = 0; i < entities.length; i++, at += 3) {
      if (!this.#isBound[i] || !readPosition(places, Position, entities[i], at))
        for (let axis = at; axis < at + 3; axis++) places[axis] = this.#ownPositions[axis]
    }
  }

  /** Notes which of its entities have the component `Position`. */
  findBound(world: World, Position: PositionStore | undefined): void {
    this.#isBound = Uint8Array.from(this.#entities, (eid) =>
      Number(Position !== undefined && hasComponent(world, eid, Position)),
    )
    this.#places = Float64Array.from(this.#ownPositions)
  }

  /** Puts each instance where the game's position store has it, or else at its own position, and uploads them. */
  place(Position: PositionStore | undefined, origin: Vec3): void {
    const places = this.#places
    const { data } = this.instances
    if (Position) this.#follow(Position)
    for (let axis = 0; axis < 3; axis++) {
      const from = origin[axis]
      let min = Infinity
      let max = -Infinity
      for (let at = axis, to = axis; at < places.length; at += 3, to += 4 * VECTORS) {
        const metres = places[at]
        data[to] = metres - from
        if (metres < min) min = metres
        if (metres > max) max = metres
      }
      this.#min[axis] = min
      this.#max[axis] = max
    }
    this.instances.upload()
  }

  isSeenIn(frame: Frame): boolean {
    const min = this.#min
    const max = this.#max
    const reach = this.#radius * this.#largestScale
    const size = Math.max(max[0] - min[0], max[2] - min[2]) + 2 * reach
    return frame.sees(min[0] - reach, min[2] - reach, size, min[1] - reach, max[1] + reach) !== HIDDEN
  }

  dispose(): void {
    this.vao.destroy()
    this.instances.dispose()
    this.#vertices.destroy()
  }
}
