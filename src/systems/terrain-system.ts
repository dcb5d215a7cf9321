import type { World } from 'bitecs'
import { assertNothingLost } from '../components/define.ts'
import { terrainStore } from '../components/terrain.ts'
import { viewerStore } from '../components/viewer.ts'
import { commitChunks } from './commit-chunks.ts'
import { followViewers } from './follow-positions.ts'
import { generate } from './generate.ts'
import { groundEntities } from './ground-entities.ts'
import { growDiscs } from './grow-discs.ts'
import { placeDiscs } from './place-discs.ts'
import { fitTree, selectChunks } from './select-chunks.ts'
import { streamColliders } from './stream-colliders.ts'
import { commitPlots, selectPlots } from './stream-scatter.ts'
import { commitVolumes, selectVolumes } from './stream-volumes.ts'

/** Streams and generates the chunks of every terrain around every viewer. Call it once a frame. */
export function TerrainSystem<W extends World>(world: W): W {
  assertNothingLost(world)
  groundEntities(world)
  followViewers(world)
  streamColliders(world)
  for (const terrain of terrainStore(world).entries.values()) {
    fitTree(world, terrain)
    placeDiscs(terrain, viewerStore(world).entries)
    if (terrain.settled) continue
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
