import type { Plot } from '../../components/plots.ts'
import type { TerrainRecord } from '../../components/terrain-record.ts'
import type { Vec3 } from '../../config/fields.ts'
import { distanceTo } from '../../land/detail.ts'
import { clamp } from '../../land/math.ts'
import type { Planting } from '../../land/scatter/plan.ts'
import { countWithin, INSTANCE_FLOATS, type Stand } from '../../land/scatter/plot.ts'
import { linearColor, type Rgb } from '../color.ts'
import { type Frame, HIDDEN } from '../frame.ts'
import type { InstancePool } from '../instance-pool.ts'
import type { Batch, ModelView } from './model-view.ts'

export interface RunJob {
  terrain: TerrainRecord
  origin: Vec3
  /** Where distances are measured from. */
  center: Vec3
  pool: InstancePool
  modelOf(name: string): ModelView | undefined
}

/** A stand with all that listing it needs. */
export interface ListedStand {
  plot: Plot
  stand: Stand
  model: ModelView
  tint: Rgb
  largest: number
  distance: number
}

/** Metres that the centre may move before the stands are listed again. */
export const SLACK = 6

const tints = new WeakMap<Planting, Rgb>()

/** The stands whose rules reach the centre, nearest first. */
export function listStands({ terrain, center, modelOf }: RunJob): ListedStand[] {
  const entries: ListedStand[] = []
  const point = { x: center[0], z: center[2] }
  for (const { byKey } of terrain.plots.values()) {
    for (const plot of byKey.values()) {
      const across = distanceTo(plot.x, plot.z, plot.size, point)
      for (const stand of plot.stands) {
        const planting = plot.sowing?.plantings[stand.planting] as Planting
        const above = center[1] - clamp(center[1], stand.minY, stand.maxY)
        const distance = Math.sqrt(across * across + above * above)
        const model = distance < planting.distance + SLACK && modelOf(planting.rule.model)
        if (!model) continue
        if (!tints.has(planting)) tints.set(planting, linearColor(planting.rule.color))
        entries.push({ plot, stand, model, tint: tints.get(planting) as Rgb, largest: planting.rule.size[1], distance })
      }
    }
  }
  return entries.sort((a, b) => a.distance - b.distance)
}

function addRuns(job: RunJob, batch: Batch, { plot, stand, tint }: ListedStand, first: number, count: number): void {
  const { runs, runLength } = batch
  batch.instances += count
  const address = count > 0 ? job.pool.addressOf(stand.instances) : -1
  for (let done = 0; done < count && address >= 0; done += runLength) {
    runs.push(
      address + first + done,
      count - done,
      plot.x * plot.size - job.origin[0],
      plot.z * plot.size - job.origin[2],
    )
    runs.push(tint[0], tint[1], tint[2], plot.growth)
  }
}

interface NearMesh {
  entry: ListedStand
  index: number
  squaredDistance: number
}

function findNearMeshes(found: NearMesh[], job: RunJob, entry: ListedStand, count: number, frame: Frame): void {
  const { plot, model } = entry
  const { instances } = entry.stand
  const [centerX, centerY, centerZ] = job.center
  const [radius, bottom, top] = model.extent
  for (let i = 0, at = 0; i < count; i++, at += INSTANCE_FLOATS) {
    const x = instances[at] + plot.x * plot.size
    const y = instances[at + 1]
    const z = instances[at + 2] + plot.z * plot.size
    const size = instances[at + 3]
    const squaredDistance = (x - centerX) ** 2 + (y - centerY) ** 2 + (z - centerZ) ** 2
    if (squaredDistance > (size * model.cardRange) ** 2) continue
    // Wide enough for a model that leans.
    const reach = size * Math.max(radius, top / 2)
    if (frame.sees(x - reach, z - reach, 2 * reach, y + size * bottom - reach, y + size * top) !== HIDDEN)
      found.push({ entry, index: i, squaredDistance })
  }
}

/** Fills the mesh and card batches with what is in view. */
export function collectVisible(job: RunJob, entries: readonly ListedStand[], frame: Frame): void {
  const near: NearMesh[] = []
  for (const entry of entries) {
    const { plot, stand, model, largest } = entry
    // Far instances sit on coarser ground than they were placed on.
    const reach = largest * (model.extent[0] + model.extent[2]) + 0.02 * entry.distance
    if (
      frame.sees(
        plot.x * plot.size - reach,
        plot.z * plot.size - reach,
        plot.size + 2 * reach,
        stand.minY - reach,
        stand.maxY + reach,
      ) === HIDDEN
    )
      continue
    const distance = entry.distance - SLACK
    const count = countWithin(stand, distance)
    const isSimple = model.meshes.runLength > 1
    addRuns(job, isSimple ? model.meshes : model.cards, entry, 0, count)
    if (!isSimple && distance < largest * model.cardRange) findNearMeshes(near, job, entry, count, frame)
  }
  // A near tree hides most of those behind it before they are shaded.
  near.sort((a, b) => a.squaredDistance - b.squaredDistance)
  for (const { entry, index } of near) addRuns(job, entry.model.meshes, entry, index, 1)
}

/** Fills the caster batches with what lies within `radius` and is at least `smallest` metres tall. */
export function collectCasters(job: RunJob, entries: readonly ListedStand[], radius: number, smallest: number): void {
  for (const entry of entries) {
    const { model, stand, largest, distance } = entry
    if (distance < radius && largest * model.extent[2] >= smallest)
      addRuns(job, model.casters, entry, 0, countWithin(stand, distance - SLACK))
  }
}
