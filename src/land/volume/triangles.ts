import { gridIndices } from '../cell.ts'
import { CHUNK_CELLS, CHUNK_VERTICES } from '../tile.ts'
import { VERTEX_FLOATS } from './net-mesh.ts'
import type { Volume } from './volume.ts'

/** Positions are in metres, with x and z from the corner of the chunk. */
export function trianglesOf(
  { data, vertexCount, quadCount }: Volume,
  cellSize: number,
): { positions: Float32Array; normals: Float32Array; indices: Uint32Array } {
  const positions = new Float32Array(3 * vertexCount)
  const normals = new Float32Array(3 * vertexCount)
  for (let to = 0, from = 0; to < positions.length; to += 3, from += VERTEX_FLOATS) {
    for (let axis = 0; axis < 3; axis++) {
      positions[to + axis] = data[from + axis] * (axis === 1 ? 1 : cellSize)
      normals[to + axis] = data[from + 4 + axis]
    }
  }
  const indices: number[] = []
  for (let at = vertexCount * VERTEX_FLOATS, end = at + 4 * quadCount; at < end; at += 4) {
    const [a, b, c, d] = [data[at], data[at + 1], data[at + 2], data[at + 3]]
    // Beside the height grid, two corners may be one vertex.
    if (a !== b && b !== c) indices.push(a, b, c)
    if (c !== d && d !== a) indices.push(a, c, d)
  }
  return { positions, normals, indices: Uint32Array.from(indices) }
}

const WHOLE_GRID = gridIndices(CHUNK_CELLS)

/** The triangles of a chunk's height grid, less those that a volume replaces. */
export function gridAround(volume: Volume | null): Uint16Array {
  const holes = volume?.holes
  if (!holes) return WHOLE_GRID.slice()
  return WHOLE_GRID.filter((_, i) => {
    const corner = WHOLE_GRID[i - (i % 6)]
    return !holes[corner - Math.floor(corner / CHUNK_VERTICES)]
  })
}
