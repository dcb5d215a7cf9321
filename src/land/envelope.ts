import { type Grid, sizeOf } from './grid.ts'
import { contextOf, type Land } from './land.ts'
import { hasOwnClimate, shapesOf } from './recipe.ts'
import { hull, type Limits, limitsOf } from './shapes/limits.ts'

/** Shapes that no sample of a window shows add less than this share of the height range between the samples. */
const UNSEEN_WEIGHT = 0.05
/** Weights are cubics, which can dip under 0 by this much. */
const OVERSHOOT = 0.1

/** Safe bounds on level-0 heights, from samples `spacing` apart. */
export class Envelope {
  readonly min: number
  readonly max: number
  readonly #limits: Limits[]
  /** The samples show which biomes a window has. */
  readonly #seesBiomes: boolean

  constructor(
    readonly land: Land,
    readonly spacing: number,
  ) {
    const { recipe } = land
    this.#limits = shapesOf(recipe).map((shape) => limitsOf(shape, contextOf(recipe), spacing))
    const { min, max } = hull(this.#limits)
    const overshoot = this.#limits.length > 1 ? OVERSHOOT * (max - min) : 0
    this.min = min - overshoot
    this.max = max + overshoot
    this.#seesBiomes =
      !hasOwnClimate(recipe) &&
      !land.callsUserCode &&
      recipe.biomeBlend >= Math.max(16 * spacing, recipe.biomeSize / 10)
  }

  /** False where samples would rule nothing out. */
  get isUseful(): boolean {
    return this.#limits.some(({ doubt }) => doubt < this.max - this.min)
  }

  #doubtAmong(present: readonly Limits[]): number {
    if (this.#limits.length === 1) return this.#limits[0].doubt
    if (!this.#seesBiomes || present.length > 1) return Infinity
    return present[0].doubt + UNSEEN_WEIGHT * (this.max - this.min)
  }

  /** Narrows `bounds`, a min and a max for each square between the samples of `grid`. */
  narrow(bounds: Float32Array, grid: Grid, { minLift = 0, maxLift = 0 } = {}): void {
    this.land.sample(grid, ({ height, shapes }) => {
      const doubt = this.#doubtAmong(this.#limits.filter((_, shape) => shapes[shape]))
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
