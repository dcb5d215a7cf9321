/** x and z in cells and y in metres; metres above the grid; the normal; how open to the sky it is, or `ON_GRID`. */
export const VERTEX_FLOATS = 8
export const ON_GRID = 2

function withRoom(array: Float32Array, length: number): Float32Array {
  if (length <= array.length) return array
  const grown = new Float32Array(2 * length)
  grown.set(array)
  return grown
}

/** The vertices and quads of a volume while it is built. Its arrays serve one volume after another. */
export class NetMesh {
  vertices: Float32Array = new Float32Array(0)
  /** Four vertices each, counter-clockwise from the air. Its triangles share the first and the third. */
  quads: Float32Array = new Float32Array(0)
  vertexCount = 0
  quadCount = 0
  cellsAMetre = 1

  clear(cellSize: number): this {
    this.vertexCount = this.quadCount = 0
    this.cellsAMetre = 1 / cellSize
    return this
  }

  /** Returns where the caller is to write it in `vertices`. */
  addVertex(): number {
    this.vertices = withRoom(this.vertices, ++this.vertexCount * VERTEX_FLOATS)
    return (this.vertexCount - 1) * VERTEX_FLOATS
  }

  setNormal(at: number, x: number, y: number, z: number): void {
    const scale = 1 / Math.sqrt(x * x + y * y + z * z)
    this.vertices[at + 4] = x * scale
    this.vertices[at + 5] = y * scale
    this.vertices[at + 6] = z * scale
  }

  /** How well a triangle's winding agrees with its normals. It is negative where the triangle is folded over. */
  #facing(first: number, second: number, third: number): number {
    const v = this.vertices
    const a = first * VERTEX_FLOATS
    const b = second * VERTEX_FLOATS
    const c = third * VERTEX_FLOATS
    const ux = v[b] - v[a]
    const uy = (v[b + 1] - v[a + 1]) * this.cellsAMetre
    const uz = v[b + 2] - v[a + 2]
    const wx = v[c] - v[a]
    const wy = (v[c + 1] - v[a + 1]) * this.cellsAMetre
    const wz = v[c + 2] - v[a + 2]
    return (
      (uy * wz - uz * wy) * (v[a + 4] + v[b + 4] + v[c + 4]) +
      (uz * wx - ux * wz) * (v[a + 5] + v[b + 5] + v[c + 5]) +
      (ux * wy - uy * wx) * (v[a + 6] + v[b + 6] + v[c + 6])
    )
  }

  /** It is split along its other diagonal if this one would fold it over. */
  addQuad(a: number, b: number, c: number, d: number): void {
    const worst = Math.min(this.#facing(a, b, c), this.#facing(a, c, d))
    const isTurned = worst < 0.3 && Math.min(this.#facing(b, c, d), this.#facing(b, d, a)) > worst
    const at = 4 * this.quadCount++
    const quads = withRoom(this.quads, at + 4)
    quads[at] = isTurned ? b : a
    quads[at + 1] = isTurned ? c : b
    quads[at + 2] = isTurned ? d : c
    quads[at + 3] = isTurned ? a : d
    this.quads = quads
  }
}
