import { CHUNK_CELLS } from '../land/tile.ts'
import { VERTEX_FLOATS } from '../land/volume/net-mesh.ts'
import { cellIndex } from '../land/volume/volume.ts'
import type { VolumeCache } from '../land/volume/volume-cache.ts'

/** In cells along X and Z, and in metres along Y, for each metre of the ray. */
export interface Ray {
  x: number
  y: number
  z: number
  stepX: number
  stepY: number
  stepZ: number
  /** Of the triangle that was hit, in those units and of any length. */
  readonly normal: Float64Array
}

/** Triangles overlap by this share, so that a ray along a shared edge hits one. */
const OVERLAP = 1e-9

/** Möller and Trumbore's test. `a`, `b` and `c` index `data`, whose x and z count from `left` and `top`. */
function hitTriangle(
  ray: Ray,
  data: Float32Array,
  left: number,
  top: number,
  a: number,
  b: number,
  c: number,
  from: number,
  to: number,
): number {
  const { stepX, stepY, stepZ } = ray
  const ux = data[b] - data[a]
  const uy = data[b + 1] - data[a + 1]
  const uz = data[b + 2] - data[a + 2]
  const vx = data[c] - data[a]
  const vy = data[c + 1] - data[a + 1]
  const vz = data[c + 2] - data[a + 2]
  const ox = ray.x - left - data[a]
  const oy = ray.y - data[a + 1]
  const oz = ray.z - top - data[a + 2]
  const nx = uy * vz - uz * vy
  const ny = uz * vx - ux * vz
  const nz = ux * vy - uy * vx
  const scale = -1 / (nx * stepX + ny * stepY + nz * stepZ)
  const distance = (nx * ox + ny * oy + nz * oz) * scale
  if (!(distance >= from && distance < to)) return to
  const px = oy * stepZ - oz * stepY
  const py = oz * stepX - ox * stepZ
  const pz = ox * stepY - oy * stepX
  const u = (vx * px + vy * py + vz * pz) * scale
  const v = -(ux * px + uy * py + uz * pz) * scale
  if (!(u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP)) return to
  ray.normal[0] = nx
  ray.normal[1] = ny
  ray.normal[2] = nz
  return distance
}

/** The first hit from `from` on, among the triangles within half a cell of a vertex of the grid; or `to`, if sooner. */
export function hitAround(
  volumes: VolumeCache,
  ray: Ray,
  column: number,
  row: number,
  from: number,
  to: number,
): number {
  for (let corner = 0; corner < 4; corner++) {
    const x = column - (corner & 1)
    const z = row - (corner >> 1)
    const volume = volumes.over(x, z)
    if (!volume) continue
    const { data, ends } = volume
    const first = volume.vertexCount * VERTEX_FLOATS
    const cell = cellIndex(x, z)
    const left = x & -CHUNK_CELLS
    const top = z & -CHUNK_CELLS
    for (let at = first + (cell && 4 * ends[cell - 1]); at < first + 4 * ends[cell]; at += 4) {
      const a = data[at] * VERTEX_FLOATS
      const c = data[at + 2] * VERTEX_FLOATS
      to = hitTriangle(ray, data, left, top, a, data[at + 1] * VERTEX_FLOATS, c, from, to)
      to = hitTriangle(ray, data, left, top, a, c, data[at + 3] * VERTEX_FLOATS, from, to)
    }
  }
  return to
}
