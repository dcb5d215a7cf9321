import type { Caves } from '../../config/caves.ts'
import type { Samples } from '../biome-blend.ts'
import { sharesOf } from '../biome-weights.ts'
import { type Grid, latticeFor, latticeSpacing, sizeOf, upsample } from '../grid.ts'
import type { Land } from '../land.ts'
import { clamp, direction, ease, positivePart } from '../math.ts'
import { hash, unit } from '../random.ts'
import type { Recipe } from '../recipe.ts'
import { borrow } from '../scratch.ts'
import type { ShapeContext } from '../shapes/field.ts'
import { createOctaves, noise, type Octave, sumOctaves } from '../shapes/octave.ts'
import { type Feature, ROUGHNESS, SKIN } from './feature.ts'

// Caves are laid out on the map, from 2D noise, so most cells are known at once to have none. Lengths are in cells.

export interface CaveSystem extends Caves {
  /** Those that have it. */
  biomes: number[]
  context: ShapeContext
  /** Two sets of tunnels run where these are 0. */
  courses: Octave[][]
  /** Tunnels may come up to the ground where this is 0. */
  dive: Octave[]
  /** High in chambers, and low at openings. */
  swell: Octave[]
}

/** The slope at which a tunnel goes down from its opening. */
const RAMP = 0.55
/** Ground that rises this much in a cell has no caves. Each of its cells would be a wall of that many quads. */
const SHEER = 32
/** Of simplex noise with unit wavelength. */
const TYPICAL_SLOPE = 3
/** No arch reaches higher than this many sizes above the ground. */
export const ARCH_HEIGHT = 12

export function caveSystemsOf({ caves, cellSize }: Recipe, context: ShapeContext): CaveSystem[] {
  const systems = new Map<string, CaveSystem>()
  for (const [biome, settings] of caves.entries()) {
    if (!settings) continue
    const size = clamp(settings.size / cellSize, 2, 16)
    const spacing = Math.max(settings.spacing / cellSize, 8 * size)
    const depth = clamp(settings.depth / cellSize, size, 256)
    const field = (seed: number, spacings: number, octaves: number): Octave[] =>
      createOctaves(
        { octaves, wavelength: spacings * spacing * cellSize, amplitude: 1, gain: 0.14, lacunarity: 4.3, seed },
        context,
      )
    const key = JSON.stringify(settings)
    const biomes = [...(systems.get(key)?.biomes ?? []), biome]
    const [dive, swell, ...courses] = [field(-3, 2.4, 1), field(-4, 0.8, 1), field(-5, 2.6, 2), field(-6, 3.2, 2)]
    systems.set(key, { ...settings, size, spacing, depth, biomes, context, courses, dive, swell })
  }
  return [...systems.values()]
}

/** One system's fields, at the samples of a grid. */
interface Plan extends Record<'height' | 'smooth' | 'presence' | 'dive' | 'swell' | 'floor' | 'chamber', Float64Array> {
  grid: Grid
  system: CaveSystem
}

function planOf(land: Land, system: CaveSystem, grid: Grid, { height: metres, biomes }: Samples): Plan {
  const { context, size, depth, spacing, openings, chambers } = system
  const count = sizeOf(grid)
  const [height, smooth, presence, floor, chamber] = [0, 0, 0, 0, 0].map(() => borrow(count))
  const [dive, swell] = [system.dive, system.swell].map((octaves) => sumOctaves(grid, octaves, context))
  const lattice = latticeFor(grid, latticeSpacing(grid.spacing, 8 * size * grid.spacing))
  land.sample(lattice, (coarse) => upsample(smooth, grid, coarse.height, lattice))
  presence.fill(biomes.length > 0 ? 0 : 1, 0, count)
  for (const weights of system.biomes.map((biome) => biomes[biome]))
    if (weights) for (let i = 0; i < count; i++) presence[i] += weights[i]
  const steepness = (RAMP * 2.4 * spacing) / (TYPICAL_SLOPE * depth)
  for (let i = 0; i < count; i++) {
    const along = dive[i] * steepness
    const gate = ease(7.8 * openings - 3.4 - 3 * swell[i])
    const sunk = 1 - gate * (1 - Math.abs(along) / Math.sqrt(1 + along * along))
    height[i] = metres[i] / grid.spacing
    smooth[i] /= grid.spacing
    presence[i] = ease(5 * presence[i] - 2)
    // At an opening the floor meets the real ground, so that one can walk in.
    floor[i] = height[i] + (smooth[i] - height[i]) * ease(3 * sunk) - depth * sunk + 0.3 * size
    chamber[i] = ease(3 * (swell[i] - 1 + 1.6 * chambers)) * ease(3 * sunk - 1.5)
  }
  const plan = { grid, system, height, smooth, presence, dive, swell, floor, chamber }
  forEachCell(plan, (cell) => {
    const rise = Math.abs(height[cell + 1] - height[cell]) + Math.abs(height[cell + grid.width] - height[cell])
    if (rise >= SHEER) presence[cell] = 0
  })
  return plan
}

/** Calls `visit` for each cell in which the system is present. A cell has the index of its north-west sample. */
function forEachCell({ grid, presence }: Plan, visit: (cell: number, x: number, z: number) => void): void {
  for (let j = 0; j < grid.depth - 1; j++) {
    for (let i = 0, cell = j * grid.width; i < grid.width - 1; i++, cell++)
      if (presence[cell] > 0) visit(cell, grid.x + i, grid.z + j)
  }
}

type Add = (
  cell: number,
  middle: number,
  across: number,
  radius: number,
  squash: number,
  floor: number,
  along?: number,
  ring?: number,
) => void

function addTunnels(plan: Plan, course: Float64Array, add: Add): void {
  const { floor, chamber, presence } = plan
  const { size, spacing, depth } = plan.system
  const row = plan.grid.width
  forEachCell(plan, (cell, x, z) => {
    const slopeX = course[cell + 1] - course[cell]
    const slopeZ = course[cell + row] - course[cell]
    const squaredSlope = slopeX * slopeX + slopeZ * slopeZ + 0.1 / (spacing * spacing)
    const across = Math.abs(course[cell]) / Math.sqrt(squaredSlope)
    const radius = size * presence[cell] * (1 + 3.4 * chamber[cell])
    if (across > radius + ROUGHNESS * size + SKIN) return
    // The height of the floor at the tunnel's middle, so that it does not lean with the hillside.
    const lean = (floor[cell + 1] - floor[cell]) * slopeX + (floor[cell + row] - floor[cell]) * slopeZ
    const level = floor[cell] - (lean * course[cell]) / squaredSlope
    const rise = presence[cell] * (1.3 * size + chamber[cell] * Math.min(2.2 * size, depth / 3))
    const pillar =
      chamber[cell] && 2.4 * radius * chamber[cell] * positivePart(noise(x / (3.5 * size), z / (3.5 * size)) - 0.45)
    add(cell, level + 0.3 * rise, across + pillar, radius, radius / rise, level)
  })
}

/** Soft beds, which are worn back where they come out on a cliff. */
function addUndercuts(plan: Plan, add: Add): void {
  const { height, swell, dive, presence } = plan
  const { size, undercuts } = plan.system
  const row = plan.grid.width
  const apart = 7 * size
  forEachCell(plan, (cell) => {
    const slopeX = height[cell + 1] - height[cell]
    const slopeZ = height[cell + row] - height[cell]
    const slope = Math.sqrt(slopeX * slopeX + slopeZ * slopeZ)
    if (slope < 0.9) return
    const radius = 2 * size * presence[cell] * ease(2 * slope - 1.8) * ease(3 * (1.6 * undercuts - 1 - swell[cell]))
    const shift = 2 * size * dive[cell]
    let bed = Math.floor((height[cell] - shift + radius) / apart) * apart + shift
    for (let count = 0; radius > 0 && count < 4; count++, bed -= apart) {
      add(cell, bed, positivePart(height[cell] - bed) / slope, radius, 2, bed - 0.3 * radius)
    }
  })
}

/** At most one in each square of the map: a ring that stands half in the ground, thicker at its feet. */
function addArches(plan: Plan, add: Add): void {
  const { grid, height, smooth, presence } = plan
  const { size, spacing, arches, context } = plan.system
  const side = Math.max(2 * spacing, 32 * size)
  for (let row = Math.floor(grid.z / side); row * side < grid.z + grid.depth; row++) {
    for (let column = Math.floor(grid.x / side); column * side < grid.x + grid.width; column++) {
      const site = hash(hash(context.seed, row), column)
      if (unit(site) >= arches) continue
      const [siteX, siteZ] = [column, row].map((index, axis) => (index + 0.3 + 0.4 * unit(hash(site, axis))) * side)
      const [cos, sin] = direction(unit(hash(site, 2)))
      const ring = size * (2.5 + 2 * unit(hash(site, 3)))
      forEachCell(plan, (cell, x, z) => {
        const along = (x - siteX) * cos + (z - siteZ) * sin
        if (Math.abs(along) > ring + 2 * size + SKIN) return
        const radius = size * presence[cell] * (0.6 + 0.65 * ease((along * along) / (1.5 * ring * ring)))
        add(
          cell,
          Math.min(smooth[cell], height[cell] + size),
          0.8 * Math.abs((z - siteZ) * cos - (x - siteX) * sin),
          radius,
          0.85,
          -Infinity,
          along,
          ring,
        )
      })
    }
  }
}

/** What caves do to each cell between the samples of a level-0 grid. It must run inside the `sample` of that grid. */
export function featuresOn(land: Land, grid: Grid, samples: Samples): Feature[] {
  const features: Feature[] = []
  sharesOf(samples.biomes, sizeOf(grid))
  for (const system of land.caves) {
    const { size, biomes, context } = system
    if (samples.biomes.length > 0 && !biomes.some((biome) => samples.biomes[biome])) continue
    const plan = planOf(land, system, grid, samples)
    const add: Add = (cell, middle, across, radius, squash, floor, along = 0, ring = 0) => {
      // A feature that fades out shrinks to nothing, bumps and all.
      const roughness = ROUGHNESS * Math.min(size, radius)
      const outer = radius + roughness + SKIN
      if (across >= outer) return
      const reach = (ring + Math.sqrt(outer * outer - across * across)) / squash
      const low = Math.max(middle - reach, floor - SKIN - roughness)
      features.push({
        cell,
        low,
        high: middle + reach,
        middle,
        across,
        radius,
        squash,
        floor,
        along,
        ring,
        size,
        roughness,
      })
    }
    addArches(plan, add)
    addUndercuts(plan, add)
    for (const course of system.courses) addTunnels(plan, sumOctaves(grid, course, context), add)
  }
  return features
}
