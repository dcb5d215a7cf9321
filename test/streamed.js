import { chunkMesh, TerrainSystem, terrainStatus } from 'triplanar-terrain'
import { chunksOf } from './helpers.js'

/** `settle`, with pauses in which workers can answer. */
export async function stream({ world, terrain }) {
  do await new Promise((resolve) => setTimeout(resolve, 5))
  while (!terrainStatus(TerrainSystem(world), terrain).ready)
}

/** A hash of the heights of each of a terrain's active chunks, by its square, within `reach` of the origin. */
export const groundOf = ({ world, terrain }, reach = Infinity) =>
  Object.fromEntries(
    chunksOf(world)
      .filter((chunk) => chunk.active && chunk.terrain === terrain)
      .filter(({ min, max }) => Math.hypot(Math.max(0, min[0], -max[0]), Math.max(0, min[2], -max[2])) < reach)
      .map(({ eid, level, x, z, isVolume }) => {
        const heights = chunkMesh(world, eid).positions.filter((_, i) => i % 3 === 1)
        return [
          `${isVolume ? 'volume' : level}/${x}/${z}`,
          new Int32Array(heights.buffer).reduce((sum, bits) => (31 * sum + bits) | 0),
        ]
      }),
  )
