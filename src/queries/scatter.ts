import type { EntityId, World } from 'bitecs'
import { quat, vec3 } from 'gl-matrix'
import { terrainStore } from '../components/terrain.ts'
import { refuse } from '../config/errors.ts'
import { gridUnder, type Instance, placeScatter } from '../land/scatter/place.ts'
import { MAX_PLOT_CELLS } from '../land/scatter/plan.ts'
import { checkCoordinate } from './checks.ts'

/** Corners as `[x, z]`. It includes its low edges and not its high ones. */
export interface Region {
  min: ArrayLike<number>
  max: ArrayLike<number>
}

/** The instances of one rule. */
export interface ScatterInstances {
  name: string
  model: string
  count: number
  /** x, y, z in the world. */
  positions: Float64Array
  /** Quaternions: x, y, z, w. */
  rotations: Float32Array
  sizes: Float32Array
}

const MAX_CELLS = 2 ** 26
const MAX_CANDIDATES = 5e6

const UP: vec3 = new Float64Array([0, 1, 0])

export function uprightOn(out: quat, up: vec3): quat {
  return quat.rotationTo(out, UP, vec3.normalize(up, up))
}

/** The scatter in a region, loaded or not: an entry for each rule, or for each of those that `names` lists. */
export function scatterIn(
  world: World,
  terrain: EntityId,
  region: Region,
  names?: readonly string[],
): ScatterInstances[] {
  const { land, sowing, config, edits } = terrainStore(world).get(terrain)
  const corners = [region?.min?.[0], region?.min?.[1], region?.max?.[0], region?.max?.[1]]
  for (const [i, metres] of corners.entries()) checkCoordinate(`region.${i < 2 ? 'min' : 'max'}[${i & 1}]`, metres)
  const [minX, minZ, maxX, maxZ] = corners
  if (minX > maxX || minZ > maxZ) refuse('the region', corners, 'give min the lower x and z')

  const plantings = sowing.plantings.filter(({ rule }) => names?.includes(rule.name) ?? true)
  const side = MAX_PLOT_CELLS * config.cellSize
  const area = (maxX - minX + config.cellSize) * (maxZ - minZ + config.cellSize)
  const largest = Math.min(
    MAX_CELLS * config.cellSize ** 2,
    ...plantings.map(({ rule }) => MAX_CANDIDATES / rule.density),
  )
  if (area > largest)
    refuse('the region', corners, `ask for at most ${Math.floor(largest)} m² at a time, or for sparser rules by name`)

  const found: Instance[][][] = []
  for (let z = minZ; z < maxZ && plantings.length > 0; z += side) {
    for (let x = minX; x < maxX; x += side) {
      const part = {
        minX: x,
        minZ: z,
        maxX: Math.min(x + side, maxX),
        maxZ: Math.min(z + side, maxZ),
      }
      found.push(placeScatter(land, plantings, part, edits?.layer.overlay(gridUnder(part, config.cellSize)) ?? null))
    }
  }
  return plantings.map(({ rule: { name, model } }, index) => {
    const lists = found.map((part) => part[index])
    const count = lists.reduce((sum, { length }) => sum + length, 0)
    const out = {
      name,
      model,
      count,
      positions: new Float64Array(3 * count),
      rotations: new Float32Array(4 * count),
      sizes: new Float32Array(count),
    }
    const [up, rotation] = [new Float64Array(3), new Float64Array(4)]
    let i = 0
    for (const list of lists) {
      for (const { x, y, z, size, leanX, leanZ, yaw } of list) {
        quat.rotateY(rotation, uprightOn(rotation, vec3.set(up, leanX, 1, leanZ)), yaw)
        out.positions[3 * i] = x
        out.positions[3 * i + 1] = y
        out.positions[3 * i + 2] = z
        out.rotations.set(rotation, 4 * i)
        out.sizes[i++] = size
      }
    }
    return out
  })
}
