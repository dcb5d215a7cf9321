import { createWorld, query, type World } from 'bitecs'
import { addTerrain, addViewer, type TerrainInput, TerrainSystem, Viewer } from 'triplanar-terrain'

type Columns = Record<'x' | 'y' | 'z', ArrayLike<number>>

/** Terrain in a world of its own, which no snapshot of the game's world includes. It streams around the local `Player`. */
export function createTerrainApart(config: TerrainInput, Player: object, Position: Columns) {
  const world = createWorld()
  const terrain = addTerrain(world, config)
  const viewer = addViewer(world)

  function system(game: World): World {
    const [player] = query(game, [Player, Position])
    if (player) Viewer.write(world, viewer, { position: [Position.x[player], Position.y[player], Position.z[player]] })
    TerrainSystem(world)
    return game
  }
  return { world, terrain, viewer, system }
}
