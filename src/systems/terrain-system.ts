import type { World } from 'bitecs'
import { assertNothingLost } from '../components/define.ts'
import { terrainStore } from '../components/terrain.ts'
import { viewerStore } from '../components/viewer.ts'
import { commitChunks } from './commit-chunks.ts'
import { followPositions } from './follow-positions.ts'
import { generateChunks } from './generate-chunks.ts'
import { growDiscs } from './grow-discs.ts'
import { placeDiscs } from './place-discs.ts'
import { fitTree, selectChunks } from './select-chunks.ts'

/** Streams and generates the chunks of every terrain around every viewer. Call it once a frame. */
export function TerrainSystem<W extends World>(world: W): W {
  assertNothingLost(world)
  followPositions(world)
  for (const terrain of terrainStore(world).entries.values()) {
    fitTree(world, terrain)
    placeDiscs(terrain, viewerStore(world).entries)
    if (terrain.settled) continue
    selectChunks(world, terrain)
    generateChunks(terrain)
    commitChunks(world, terrain)
    growDiscs(terrain)
  }
  return world
}
