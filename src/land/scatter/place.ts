import { MAX_LAYERS } from '../../config/limits.ts'
import { sharesOf } from '../biome-weights.ts'
import { type Grid, padded, sizeOf } from '../grid.ts'
import { Ground, type GroundWindow } from '../ground.ts'
import type { Land } from '../land.ts'
import { coverOf, fillLayerWeights } from '../layer-rules.ts'
import { fillHeights, type Overlay } from '../overlay.ts'
import { hash, unit } from '../random.ts'
import { withVolumesCleared } from '../volume/clearing.ts'
import type { Planting } from './plan.ts'

/** In metres. It includes its low edges and not its high ones, so that neighbours share no instance. */
export interface Area {
  minX: number
  minZ: number
  maxX: number
  maxZ: number
}

export interface Instance {
  x: number
  y: number
  z: number
  size: number
  /** Its own up direction, scaled so that y is 1. */
  leanX: number
  leanZ: number
  /** Radians about that direction. */
  yaw: number
  /** From 0 to 1. The higher, the sooner it thins out with distance. */
  rank: number
}

/** Cells are at least this many times the spacing, or the rows would show. It caps the density. */
const ROOM_FOR_JITTER = 1.4

const ground = new Ground()
const weights = new Float64Array(MAX_LAYERS)

function chanceAt({ rule, hosts }: Planting, window: GroundWindow, x: number, z: number): number {
  ground.read(window, x, z)
  if (ground.isCleared) return 0
  let share = 0
  for (const { biome } of hosts) share += ground.biomes[biome]
  const cover = share > 0 ? coverOf(rule, ground) : 0
  if (cover === 0 || rule.layer === undefined) return share * cover
  let weight = 0
  for (const { biome, layers } of hosts) {
    if (ground.biomes[biome] === 0) continue
    fillLayerWeights(weights, layers, ground)
    for (let i = 0; i < layers.length; i++)
      if (layers[i].name === rule.layer) weight += ground.biomes[biome] * weights[i]
  }
  const channel = window.overlay?.paintNames.indexOf(rule.layer) ?? -1
  return (weight * (1 - ground.painted) + (channel < 0 ? 0 : share * ground.paint[channel])) * cover
}

/** One candidate in each cell of a grid whose rows are shifted at random. It depends on nothing but its own cell. */
function plant(planting: Planting, window: GroundWindow, { minX, minZ, maxX, maxZ }: Area): Instance[] {
  const { rule, seed, hosts } = planting
  const instances: Instance[] = []
  if (window.biomes.length > 0 && !hosts.some(({ biome }) => window.biomes[biome])) return instances
  const pitch = Math.max(1 / Math.sqrt(rule.density), ROOM_FOR_JITTER * rule.spacing)
  const jitter = 1 - rule.spacing / pitch

  for (let row = Math.floor(minZ / pitch) - 1; row * pitch < maxZ; row++) {
    const rowSeed = hash(seed, row)
    const shift = unit(rowSeed)
    for (let column = Math.floor(minX / pitch) - 2; column * pitch < maxX; column++) {
      const own = hash(rowSeed, column)
      const x = (column + shift + jitter * unit(hash(own, 1))) * pitch
      const z = (row + jitter * unit(hash(own, 2))) * pitch
      if (x < minX || x >= maxX || z < minZ || z >= maxZ || unit(own) >= chanceAt(planting, window, x, z)) continue
      instances.push({
        x,
        y: ground.altitude,
        z,
        size: rule.size[0] + (rule.size[1] - rule.size[0]) * unit(hash(own, 3)),
        leanX: -rule.tilt * ground.slopeX,
        leanZ: -rule.tilt * ground.slopeZ,
        yaw: 2 * Math.PI * unit(hash(own, 4)),
        rank: unit(hash(own, 5)),
      })
    }
  }
  return instances
}

/** The vertices that placing reads. */
export function gridUnder(area: Area, spacing: number): Grid {
  const [x, z, lastX, lastZ] = [area.minX, area.minZ, area.maxX, area.maxZ].map((metres) =>
    Math.floor(metres / spacing),
  )
  return padded({ x, z, width: lastX - x + 2, depth: lastZ - z + 2, spacing }, 2)
}

/** The instances of each planting in an area of at most `MAX_PLOT_CELLS` a side. They always come from level 0. */
export function placeScatter(
  land: Land,
  plantings: readonly Planting[],
  area: Area,
  edits: Overlay | null,
): Instance[][] {
  const grid = gridUnder(area, land.recipe.cellSize)
  const overlay = withVolumesCleared(land, grid, edits)
  return land.sample(grid, ({ height, biomes }) => {
    const window = {
      grid,
      height: fillHeights(new Float32Array(sizeOf(grid)), height, overlay),
      biomes: sharesOf(biomes, sizeOf(grid)),
      overlay,
    }
    return plantings.map((planting) => plant(planting, window, area))
  })
}
