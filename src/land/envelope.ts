import { mostHidden } from './biome-weights.ts'
import { type Grid, sizeOf } from './grid.ts'
import { contextOf, type Land } from './land.ts'
import { hasOwnClimate } from './recipe.ts'
import { hull, type Limits, limitsOf } from './shapes/limits.ts'

// These are shares of the height range of all biomes.
/** What biomes that no sample of a window shows can add between the samples. */
const UNSEEN = 0.06
/** Weights are cubics, which can dip under 0 by this much. */
const DIP = 0.1
/** How far apart the cubics of two outlines can lie. */
const OUTLINE_SPAN = 1.57

/** Safe bounds on level-0 heights, from samples `spacing` apart. */
export class Envelope {
  readonly min: number
  readonly max: number
  readonly #limits: Limits[]
  readonly #range: number
  /** The samples show which biomes a window has. */
  readonly #seesBiomes: boolean

  constructor(
    readonly land: Land,
    readonly spacing: number,
  ) {
    const { recipe } = land
    const shapes = recipe.biomes.length > 0 ? recipe.biomes.map(({ shape }) => shape ?? recipe.shape) : [recipe.shape]
    const known = new Map([...new Set(shapes)].map((shape) => [shape, limitsOf(shape, contextOf(recipe), spacing)]))
    this.#limits = shapes.map((shape) => known.get(shape) as Limits)
    const { min, max } = hull(this.#limits)
    this.#range = max - min
    const overshoot = known.size > 1 ? (DIP + OUTLINE_SPAN * mostHidden(shapes.length)) * this.#range : 0
    this.min = min - overshoot
    this.max = max + overshoot
    this.#seesBiomes =
      !hasOwnClimate(recipe) &&
      !land.callsUserCode &&
      recipe.biomeBlend >= Math.max(16 * spacing, recipe.biomeSize / 10)
  }

  /** False where samples would rule nothing out. */
  get isUseful(): boolean {
    return this.#limits.some(({ doubt }) => doubt < this.#range)
  }

  #doubtAmong(present: readonly Limits[]): number {
    if (new Set(this.#limits).size === 1) return this.#limits[0].doubt
    if (!this.#seesBiomes || new Set(present).size > 1) return Infinity
    return present[0].doubt + UNSEEN * this.#range
  }

  /** Narrows `bounds`, a min and a max for each square between the samples of `grid`. */
  narrow(bounds: Float32Array, grid: Grid, { minLift = 0, maxLift = 0 } = {}): void {
    this.land.sample(grid, ({ height, biomes }) => {
      const doubt = this.#doubtAmong(this.#limits.filter((_, biome) => biomes[biome]))
      const row = grid.width
      for (let at = 0, to = 0; at < sizeOf(grid) - row; at++) {
        if (at % row === row - 1) continue
        const low = Math.min(height[at], height[at + 1], height[at + row], height[at + row + 1])
        const high = Math.max(height[at], height[at + 1], height[at + row], height[at + row + 1])
        // The slack covers rounding to float32, and shapes that bend against each other in a sum.
        const slack = doubt + 0.25 * (high - low) + 1e-6 * Math.abs(high)
        bounds[to] = Math.max(bounds[to++], low + minLift - slack)
        bounds[to] = Math.min(bounds[to++], high + maxLift + slack)
      }
    })
  }
}
