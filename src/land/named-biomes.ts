import { oneOf, show, TerrainError } from '../config/errors.ts'
import { type BiomeWeights, normalized } from './biome-weights.ts'
import { type Grid, latticeFor, latticeSpacing, padded, sizeOf, upsampled } from './grid.ts'
import type { Recipe } from './recipe.ts'
import { borrow } from './scratch.ts'
import { callAt } from './shapes/user-function.ts'

/** Lattice nodes across a border, at least. Fewer would show the lattice as steps along a slanted border. */
const NODES_PER_BLEND = 8
/** Shares under this fade away. That hides the ripple that a cubic leaves beside a border. */
const FAINT = 0.05

/** The share of `biome` in a tent of `radius` nodes around each node of `lattice`. */
function blurredShare(biome: number, picks: Float64Array, lattice: Grid, radius: number): Float64Array {
  const around = padded(lattice, radius)
  const tent = (offset: number): number => (radius + 1 - Math.abs(offset)) / ((radius + 1) * (radius + 1))
  const rows = borrow(lattice.width * around.depth)
  const share = borrow(sizeOf(lattice))
  for (let j = 0, to = 0; j < around.depth; j++) {
    for (let i = 0; i < lattice.width; i++, to++) {
      rows[to] = 0
      for (let k = -radius; k <= radius; k++)
        if (picks[j * around.width + i + radius + k] === biome) rows[to] += tent(k)
    }
  }
  for (let to = 0; to < sizeOf(lattice); to++) {
    share[to] = 0
    for (let k = -radius; k <= radius; k++) share[to] += tent(k) * rows[to + (radius + k) * lattice.width]
  }
  return share
}

/** Biomes that a user's function names, blurred over `biomeBlend`. */
export function namedBiomes(recipe: Recipe, biomeAt: (x: number, z: number) => string): (grid: Grid) => BiomeWeights {
  const names = recipe.biomes.map((biome) => biome.name)
  const spacing = latticeSpacing(recipe.cellSize, recipe.biomeBlend / NODES_PER_BLEND)

  const pick = (x: number, z: number): number => {
    const name = callAt('biomeAt', biomeAt, x, z)
    const biome = names.indexOf(name)
    if (biome < 0) throw new TerrainError(`biomeAt returned ${show(name)} at x = ${x}, z = ${z}; ${oneOf(names)}`)
    return biome
  }

  return (grid) => {
    const lattice = latticeFor(grid, spacing)
    const radius = Math.max(0, Math.round(recipe.biomeBlend / 2 / lattice.spacing) - 1)
    const around = padded(lattice, radius)
    const picks = borrow(sizeOf(around))
    let present = 0
    for (let j = 0, at = 0; j < around.depth; j++) {
      for (let i = 0; i < around.width; i++, at++) {
        picks[at] = pick((around.x + i) * around.spacing, (around.z + j) * around.spacing)
        present |= 1 << picks[at]
      }
    }
    const weights = names.map((_, biome) => {
      if (!(present & (1 << biome))) return null
      const share = upsampled(grid, blurredShare(biome, picks, lattice, radius), lattice)
      for (let i = 0; i < sizeOf(grid); i++) share[i] = share[i] > 0 ? (share[i] * share[i]) / (share[i] + FAINT) : 0
      return share
    })
    return normalized(weights, sizeOf(grid))
  }
}
