// Creates and removes a terrain 100 times in one world, as hot reload does, and prints the memory after every tenth.
import { createWorld, getAllEntities, removeEntity } from 'bitecs'
import { addTerrain, addViewer, applyBrush, ColliderAnchor, TerrainSystem } from 'triplanar-terrain'
import { HILLS } from '../../helpers.js'

const world = createWorld()
const bytes = []
for (let seed = 1; seed <= 100; seed++) {
  const config = { seed, shape: HILLS, viewDistance: 40, scatter: [{ model: 'pine' }] }
  const [terrain, viewer] = [addTerrain(world, config, { timeBudget: 1 }), addViewer(world)]
  ColliderAnchor.write(world, viewer, {})
  applyBrush(world, terrain, { tool: 'raise', center: [0, 0, 0], radius: 10 })
  for (let pass = 0; pass < 3; pass++) TerrainSystem(world)
  for (const eid of [terrain, viewer]) removeEntity(world, eid)
  if (seed % 10 > 0) continue
  // Array buffers are freed a collection late.
  for (let i = 0; i < 2; i++) gc()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  bytes.push(heapUsed + arrayBuffers)
}
console.log(JSON.stringify({ bytes, entities: getAllEntities(world) }))
