import { observe, onRemove, onSet, type World } from 'bitecs'
import { BufferAttribute, BufferGeometry, type Material, Mesh, type Object3D } from 'three'
import { Chunk, chunkMesh, registerTerrain } from 'triplanar-terrain'

/** Keeps a three.js mesh in `parent` for each chunk. Run the system that it returns after `TerrainSystem`. */
export function createChunkMeshSystem(world: World, parent: Object3D, material: Material): (world: World) => World {
  const meshes = new Map<number, Mesh>()
  const drop = (chunk: number): void => {
    meshes.get(chunk)?.removeFromParent().geometry.dispose()
    meshes.delete(chunk)
  }

  registerTerrain(world)
  observe(world, onRemove(Chunk), drop)
  // Fires when a chunk arrives, and again when it is regenerated.
  observe(world, onSet(Chunk), (chunk: number) => {
    const { origin, positions, normals, indices } = chunkMesh(world, chunk, { skirt: true })
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('normal', new BufferAttribute(normals, 3))
      .setIndex(new BufferAttribute(indices, 1))
    const mesh = new Mesh(geometry, material)
    mesh.position.set(...origin)
    drop(chunk)
    meshes.set(chunk, mesh)
    parent.add(mesh)
  })

  return () => {
    for (const [chunk, mesh] of meshes) mesh.visible = Chunk.read(world, chunk).active
    return world
  }
}
