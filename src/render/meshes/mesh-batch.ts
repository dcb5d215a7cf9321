import type { Buffer, Regl, VertexArrayObject } from 'regl'
import type { Vec3 } from '../../config/fields.ts'
import type { Model } from '../../config/scatter.ts'
import { type Frame, HIDDEN } from '../frame.ts'
import { InstanceBuffer } from '../instance-buffer.ts'
import { ownMesh, VERTEX_FLOATS } from '../scatter/mesh-builder.ts'
import type { ListedMesh } from './mesh-list.ts'
import type { MaterialRows } from './mesh-materials.ts'

export const BATCH_ATTRIBUTES = { position: 0, normal: 1, color: 2, placement: 3, rotation: 4, stretch: 5, masking: 6 }

/** The meshes that one draw takes: all of one geometry, with layers from one source. */
export class MeshBatch {
  readonly vao: VertexArrayObject
  readonly instances: InstanceBuffer
  readonly triangles: number
  readonly #vertices: Buffer
  /** Of the geometry, around its origin. */
  readonly #radius: number = 0
  readonly #min = [0, 0, 0]
  readonly #max = [0, 0, 0]

  constructor(regl: Regl, geometry: Model) {
    const { vertices, indices } = ownMesh(geometry)
    for (let at = 0; at < vertices.length; at += VERTEX_FLOATS) {
      this.#radius = Math.max(this.#radius, Math.hypot(vertices[at], vertices[at + 1], vertices[at + 2]))
    }
    const buffer = regl.buffer(new Float32Array(vertices))
    const own = [0, 1, 2].map((i) => ({ buffer, size: 3, stride: 4 * VERTEX_FLOATS, offset: 12 * i }))
    this.#vertices = buffer
    this.triangles = indices.length / 3
    this.instances = new InstanceBuffer(regl, 4)
    this.vao = regl.vao({
      attributes: [...own, ...this.instances.attributes],
      elements: new Uint32Array(indices) as never,
    })
    this.clear()
  }

  clear(): void {
    this.instances.clear()
    this.#min.fill(Infinity)
    this.#max.fill(-Infinity)
  }

  add({ values, material }: ListedMesh, position: ArrayLike<number>, origin: Vec3, rows: MaterialRows): void {
    const { instances } = this
    const { rotation, scale } = values
    const x = typeof scale === 'number' ? scale : scale[0]
    const y = typeof scale === 'number' ? scale : scale[1]
    const z = typeof scale === 'number' ? scale : scale[2]
    const reach = this.#radius * Math.max(Math.abs(x), Math.abs(y), Math.abs(z))
    for (let axis = 0; axis < 3; axis++) {
      this.#min[axis] = Math.min(this.#min[axis], position[axis] - reach)
      this.#max[axis] = Math.max(this.#max[axis], position[axis] + reach)
    }
    instances.push(position[0] - origin[0], position[1] - origin[1], position[2] - origin[2], rows[0])
    instances.push(rotation[0], rotation[1], rotation[2], rotation[3])
    instances.push(x, y, z, values.space === 'object' ? 1 : 0)
    instances.push(rows[1], rows[2], material.source ? values.seam : 0, 0)
  }

  isSeenIn(frame: Frame): boolean {
    const [min, max] = [this.#min, this.#max]
    return frame.sees(min[0], min[2], Math.max(max[0] - min[0], max[2] - min[2]), min[1], max[1]) !== HIDDEN
  }

  dispose(): void {
    this.vao.destroy()
    this.instances.dispose()
    this.#vertices.destroy()
  }
}
