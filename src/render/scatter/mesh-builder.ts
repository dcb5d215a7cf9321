import { vec3 } from 'gl-matrix'
import type { Model } from '../../config/scatter.ts'

/** Position, normal, linear colour, and cutout. */
export const VERTEX_FLOATS = 12

/** What `cutout.glsl` trims a card to. */
const SOLID = 0
export const FROND = 1
export const LEAVES = 2
/** Solid, but thin enough for light to pass. */
export const BLADE = 3

interface Vertex {
  position: vec3
  normal: vec3
  color: vec3
  /** u from −1 to 1, v from 0 to 1, and the kind. */
  cutout?: vec3
}

export class MeshBuilder {
  readonly vertices: number[] = []
  readonly indices: number[] = []

  add({ position, normal, color, cutout = [0, 0, SOLID] }: Vertex): number {
    return (
      this.vertices.push(...position, ...vec3.normalize([0, 0, 0], normal), ...color, ...cutout) / VERTEX_FLOATS - 1
    )
  }

  /** A grid of quads. `vertexAt` gets u and v from 0 to 1. */
  sheet(columns: number, rows: number, vertexAt: (u: number, v: number) => Vertex): void {
    for (let j = 0; j <= rows; j++) {
      for (let i = 0; i <= columns; i++) {
        const at = this.add(vertexAt(i / columns, j / rows))
        if (i > 0 && j > 0) this.indices.push(at, at - 1, at - columns - 2, at, at - columns - 2, at - columns - 1)
      }
    }
  }

  /** Gives each vertex the mean normal of its triangles, by area. */
  computeNormals(): this {
    const { vertices, indices } = this
    const positionOf = (index: number): number[] => vertices.slice(index * VERTEX_FLOATS, index * VERTEX_FLOATS + 3)
    for (let at = 3; at < vertices.length; at += VERTEX_FLOATS) vertices.fill(0, at, at + 3)
    for (let i = 0; i < indices.length; i += 3) {
      const corners = indices.slice(i, i + 3)
      const [a, b, c] = corners.map(positionOf)
      const normal = vec3.cross(a, vec3.subtract(b, b, a), vec3.subtract(c, c, a))
      for (const corner of corners)
        for (let axis = 0; axis < 3; axis++) vertices[corner * VERTEX_FLOATS + 3 + axis] += normal[axis]
    }
    return this
  }
}

export function meshOfModel({ positions, indices, normals, colors }: Model): MeshBuilder {
  const mesh = new MeshBuilder()
  for (let at = 0; at < positions.length; at += 3) {
    const [position, normal, color] = [positions, normals, colors].map(
      (values) => values?.slice(at, at + 3) ?? [1, 1, 1],
    )
    mesh.add({ position, normal, color })
  }
  for (let i = 0; i < (indices?.length ?? positions.length / 3); i++) mesh.indices.push(indices?.[i] ?? i)
  return normals ? mesh : mesh.computeNormals()
}
