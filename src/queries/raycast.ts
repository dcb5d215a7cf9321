import type { EntityId, World } from 'bitecs'
import { mat4, vec3 } from 'gl-matrix'
import { terrainStore } from '../components/terrain.ts'
import { groundCacheOf, type TerrainRecord } from '../components/terrain-record.ts'
import { viewerStore } from '../components/viewer.ts'
import { refuse } from '../config/errors.ts'
import { projectionOf, viewRotation } from './camera.ts'
import { batchLength, checkCoordinate, isCoordinate, type NumberArray } from './checks.ts'
import { RayTracer } from './trace-ray.ts'

export interface Hit {
  point: [x: number, y: number, z: number]
  /** Of the triangle. It points out of the rock, also for a ray from inside. */
  normal: [x: number, y: number, z: number]
  distance: number
}

export const createHit = (): Hit => ({ point: [0, 0, 0], normal: [0, 1, 0], distance: 0 })

/** Horizontal cells that one ray may cross. Unseen ground takes about a second for this many. */
const MAX_CELLS = 2 ** 21

const ray = new RayTracer()

/** Whether `ray` hits. The origin and the direction start at `from` and `to` in their arrays. */
function trace(
  terrain: TerrainRecord,
  origins: ArrayLike<number>,
  from: number,
  directions: ArrayLike<number>,
  to: number,
  maxDistance: number,
): boolean {
  const cache = groundCacheOf(terrain)
  for (let axis = 0; axis < 3; axis++)
    if (!isCoordinate(origins?.[from + axis])) checkCoordinate(`origin[${axis}]`, origins?.[from + axis])
  const x = directions?.[to]
  const y = directions?.[to + 1]
  const z = directions?.[to + 2]
  const largest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z))
  if (!(largest > 0 && largest < Infinity))
    refuse('direction', [x, y, z], 'use three finite numbers that are not all 0')
  if (!(maxDistance >= 0)) refuse('maxDistance', maxDistance, 'use a number of metres from 0 up')

  const a = x / largest
  const b = y / largest
  const c = z / largest
  const unit = 1 / Math.sqrt(a * a + b * b + c * c)
  ray.x = origins[from] / cache.cellSize
  ray.y = origins[from + 1]
  ray.z = origins[from + 2] / cache.cellSize
  ray.stepX = (a * unit) / cache.cellSize
  ray.stepY = b * unit
  ray.stepZ = (c * unit) / cache.cellSize
  const farthest = Math.min(1e9, MAX_CELLS / Math.max(Math.abs(ray.stepX), Math.abs(ray.stepZ)))
  ray.distance = Math.min(maxDistance, farthest)
  return ray.trace(cache)
}

/**
 * Where a ray first meets the level-0 triangles, from above or below, or `null`. `direction` may have any length.
 * Pass an earlier result as `out` to reuse it.
 */
export function raycast(
  world: World,
  terrain: EntityId,
  origin: ArrayLike<number>,
  direction: ArrayLike<number>,
  maxDistance?: number,
  out?: Hit,
): Hit | null {
  const record = terrainStore(world).get(terrain)
  if (!trace(record, origin, 0, direction, 0, maxDistance ?? record.config.viewDistance)) return null
  const { distance } = ray
  const { cellSize } = record.config
  const hit = out ?? createHit()
  hit.distance = distance
  hit.point[0] = origin[0] + distance * ray.stepX * cellSize
  hit.point[1] = origin[1] + distance * ray.stepY
  hit.point[2] = origin[2] + distance * ray.stepZ * cellSize
  vec3.normalize(hit.normal, vec3.set(hit.normal, ray.normal[0], ray.normal[1] * cellSize, ray.normal[2]))
  return hit
}

/** The distance for each ray, or `Infinity` for a miss. A ray is six numbers: its origin, then its direction. */
export function raycasts<T extends NumberArray = Float64Array>(
  world: World,
  terrain: EntityId,
  rays: ArrayLike<number>,
  maxDistance?: number,
  out?: T,
): T {
  const record = terrainStore(world).get(terrain)
  const count = batchLength('rays', rays, 6, out)
  const distances = out ?? (new Float64Array(count) as T)
  for (let i = 0; i < count; i++)
    distances[i] = trace(record, rays, 6 * i, rays, 6 * i + 3, maxDistance ?? record.config.viewDistance)
      ? ray.distance
      : Infinity
  return distances
}

/** A place in a view, from its top left corner, and the view's size in the same unit. */
export interface ScreenPoint {
  x: number
  y: number
  width: number
  height: number
}

/** The ground that a viewer sees at a place on the screen, or `null`. The distance is from its near plane. */
export function pick(
  world: World,
  terrain: EntityId,
  viewer: EntityId,
  { x, y, width, height }: ScreenPoint,
): Hit | null {
  if (!(width > 0 && height > 0 && Number.isFinite(x + y + width + height))) {
    refuse('the screen point', [x, y, width, height], 'give finite x and y, and a width and height above 0')
  }
  const values = viewerStore(world).read(viewer)
  const { viewDistance } = terrainStore(world).read(terrain)
  const toWorld = projectionOf(new Float64Array(16), values, width / height, viewDistance)
  mat4.invert(toWorld, mat4.multiply(toWorld, toWorld, viewRotation(new Float64Array(16), values)))
  const [near, beyond] = [-1, 0].map((depth) =>
    vec3.transformMat4([0, 0, 0], [(2 * x) / width - 1, 1 - (2 * y) / height, depth], toWorld),
  )
  vec3.subtract(beyond, beyond, near)
  // The ground is drawn to a horizontal distance, however high the viewer is.
  const reach = (viewDistance * vec3.length(beyond)) / Math.hypot(beyond[0], beyond[2])
  return raycast(world, terrain, vec3.add(near, near, values.position), beyond, reach)
}
