import type { World } from 'bitecs'
import { assertNothingLost } from '../components/define.ts'
import { terrainStore } from '../components/terrain.ts'
import { viewerStore } from '../components/viewer.ts'
import { commitChunks } from './commit-chunks.ts'
import { followPositions } from './follow-positions.ts'
import { generate } from './generate.ts'
import { growDiscs } from './grow-discs.ts'
import { optionalPasses } from './optional-passes.ts'
import { placeDiscs } from './place-discs.ts'
import { fitTree, selectChunks } from './select-chunks.ts'
import { commitPlots, selectPlots } from './stream-scatter.ts'
import { commitVolumes, selectVolumes } from './stream-volumes.ts'

/** Streams and generates the chunks of every terrain around every viewer. Call it once a frame. */
export function TerrainSystem<W extends World>(world: W): W {
  assertNothingLost(world)
  optionalPasses.groundEntities?.(world)
  followPositions(world, viewerStore(world))
  optionalPasses.streamColliders?.(world)
  for (const terrain of terrainStore(world).entries.values()) {
    fitTree(world, terrain)
    placeDiscs(terrain, viewerStore(world).entries)
    if (terrain.settled) continue
    terrain.passes++
    selectChunks(world, terrain)
    if (terrain.isRemoved) continue
    selectVolumes(world, terrain)
    if (terrain.isRemoved) continue
    selectPlots(terrain)
    generate(terrain)
    commitChunks(world, terrain)
    commitVolumes(world, terrain)
    commitPlots(terrain)
    growDiscs(terrain)
  }
  return world
}
