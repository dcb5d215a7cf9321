import type { World } from 'bitecs'
import { environmentOf } from '../src/components/environment.ts'
import { nodeAt } from '../src/components/quadtree.ts'
import { terrainStore } from '../src/components/terrain.ts'
import { Viewer } from '../src/components/viewer.ts'
import { gridIndices } from '../src/land/cell.ts'
import { CHUNK_VERTICES } from '../src/land/tile.ts'
import { chunkMesh } from '../src/queries/chunk-mesh.ts'
import { ChunkAtlas } from '../src/render/chunk-atlas.ts'
import { collectPatches, PATCH_CELLS, type PatchJob } from '../src/render/collect-patches.ts'
import { Frame } from '../src/render/frame.ts'
import { Gpu } from '../src/render/gpu.ts'
import type { Destination } from '../src/render/host.ts'
import type { Settings } from '../src/render/options.ts'
import { createContext, HEIGHT, releaseContext, WIDTH } from './measure.ts'

export interface Mesh {
  positions: Float32Array
  normals: Float32Array
  indices: Uint32Array
}

/** The triangles that the renderer draws for a viewer, unmorphed, as one mesh: culled, and from front to back. */
export function drawnMesh(world: World, eid: number, viewer: number): Mesh {
  const gpu = new Gpu(createContext())
  const terrain = terrainStore(world).get(eid)
  const frame = new Frame()
  const to = { target: {}, viewport: { width: WIDTH, height: HEIGHT } } as Destination
  frame.update(Viewer.read(world, viewer), environmentOf(world), {} as Settings, to, 1e5)

  const vectors: number[][] = []
  const ignore = (): void => {}
  const patches = { push: (...vector: number[]) => vectors.push(vector), clear: ignore, upload: ignore }
  const job = {
    terrain,
    detail: terrain.details.get(viewer),
    frame,
    origin: [0, 0, 0],
    atlas: new ChunkAtlas(gpu, terrain, terrain.rootLevel + 1, 0, 0),
    patches,
    shown: [],
    fringe: 0,
  }
  collectPatches(job as unknown as PatchJob)
  releaseContext(gpu.gl)

  const [positions, normals, indices]: number[][] = [[], [], []]
  for (const [cornerX, cornerZ, level] of vectors.filter((_, i) => i % 2 === 0)) {
    const [x, z] = [cornerX, cornerZ].map((cells) => cells / (PATCH_CELLS << level))
    const chunk = chunkMesh(world, nodeAt(terrain, level, x >> 1, z >> 1)?.eid ?? -1)
    for (const index of gridIndices(PATCH_CELLS)) indices.push(index + positions.length / 3)
    for (let j = 0; j <= PATCH_CELLS; j++) {
      for (let i = 0; i <= PATCH_CELLS; i++) {
        const at = ((z & 1) * PATCH_CELLS + j) * CHUNK_VERTICES + (x & 1) * PATCH_CELLS + i
        positions.push(cornerX + (i << level), chunk.positions[3 * at + 1], cornerZ + (j << level))
        normals.push(...chunk.normals.subarray(3 * at, 3 * at + 3))
      }
    }
  }
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    indices: new Uint32Array(indices),
  }
}
