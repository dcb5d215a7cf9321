/** Metres from the origin at which positions are refused. The supported world is half that, so its rim has a view. */
export const REACH_LIMIT = 2e7
/** Metres above or below zero that a height may reach. */
export const HEIGHT_LIMIT = 1e6

export const MAX_LAYERS = 8
export const MAX_BIOMES = 16
export const MAX_HEIGHTMAP_SIDE = 16385
export const MAX_HEIGHTMAP_SAMPLES = 2 ** 27
/** Squares of 32 × 32 vertices that edits may touch. */
export const MAX_EDITED_SHEETS = 50_000
/** Cubes of 8 × 8 × 8 cells that digs and fills may touch. */
export const MAX_BRICKS = 200_000
