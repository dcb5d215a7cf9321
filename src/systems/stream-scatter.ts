import type { Plot } from '../components/plots.ts'
import type { TerrainRecord } from '../components/terrain-record.ts'
import { distanceTo, forEachSquareWithin } from '../land/detail.ts'
import { squareKey } from '../land/grid.ts'

/** Plots load this far beyond their distance, and unload at twice that, as a share of their size. */
const LEAD = 0.25
/** Passes over which a plot that has just arrived grows to full size. */
const GROWTH_PASSES = 12

function selectPlotsOfSize(terrain: TerrainRecord, size: number, distance: number): void {
  const { plots } = terrain
  const tier = plots.get(size) ?? { restsUntil: 0, byKey: new Map<number, Plot>() }
  plots.set(size, tier)
  if (terrain.travel < tier.restsUntil) return
  tier.restsUntil = terrain.travel + Math.min((LEAD * size) / 2, terrain.config.viewDistance)

  const reach = distance + LEAD * size
  const details = [...terrain.details.values()].filter(({ altitude }) => Math.abs(altitude) < reach + size)
  for (const [key, plot] of tier.byKey) {
    if (details.some((detail) => distanceTo(plot.x, plot.z, size, detail) < reach + LEAD * size)) continue
    plot.requested = null
    tier.byKey.delete(key)
    terrain.plotRevision++
  }
  for (const detail of details) {
    forEachSquareWithin(detail, reach, size, (x, z, priority) => {
      if (tier.byKey.has(squareKey(x, z))) return
      const plot = {
        size,
        x,
        z,
        requested: null,
        arrived: null,
        priority,
        sowing: null,
        stands: [],
        isEdited: false,
        growth: 0,
      }
      tier.byKey.set(squareKey(x, z), plot)
      terrain.pendingPlots.push(plot)
    })
  }
}

const isKept = ({ plots }: TerrainRecord, plot: Plot): boolean =>
  plots.get(plot.size)?.byKey.get(squareKey(plot.x, plot.z)) === plot

/** Keeps a plot of scatter for every square within a rule's distance of a viewer, and lists those to build. */
export function selectPlots(terrain: TerrainRecord): void {
  const { plots, sowing } = terrain
  if (!terrain.options.scatter || (plots.size === 0 && sowing.reaches.size === 0)) return
  if (terrain.listedSowing !== sowing) {
    for (const size of plots.keys()) if (!sowing.reaches.has(size)) plots.delete(size)
    terrain.pendingPlots = [...plots.values()].flatMap(({ byKey }) => [...byKey.values()])
    terrain.listedSowing = sowing
    terrain.plotRevision++
  }
  for (const [size, distance] of sowing.reaches) selectPlotsOfSize(terrain, size, distance)
  terrain.pendingPlots = terrain.pendingPlots
    .filter((plot) => isKept(terrain, plot))
    .sort((a, b) => a.priority - b.priority)
}

/** Takes in the plots that have arrived. A plot keeps its old instances until then. */
export function commitPlots(terrain: TerrainRecord): void {
  if (terrain.pendingPlots.length === 0) return
  const { sowing } = terrain
  for (const plot of terrain.pendingPlots) {
    if (plot.arrived && plot.requested === sowing && plot.stands !== plot.arrived) {
      plot.stands = plot.arrived
      plot.sowing = sowing
      terrain.plotRevision++
    }
    // An edit does not call off a plot that is being built, or a long stroke would never show. It is built again after.
    if (plot.isEdited && plot.arrived) plot.requested = plot.arrived = null
    if (plot.sowing !== sowing || plot.growth === 1) continue
    plot.growth = Math.min(1, plot.growth + 1 / GROWTH_PASSES)
    if (plot.growth === 1) terrain.plotRevision++
  }
  terrain.pendingPlots = terrain.pendingPlots.filter(
    (plot) => plot.sowing !== sowing || !plot.arrived || plot.growth < 1,
  )
}
