import { inheritedOverride } from '../components/overrides.ts'
import type { ChunkNode, Detail, TerrainRecord } from '../components/terrain-record.ts'
import type { Vec3 } from '../config/fields.ts'
import { DISC_CHUNKS, distanceTo, rootReach } from '../land/detail.ts'
import { CHUNK_CELLS, type Tile } from '../land/tile.ts'
import { type ChunkAtlas, wrap } from './chunk-atlas.ts'
import type { Frame } from './frame.ts'
import type { InstanceBuffer } from './instance-buffer.ts'
import type { MaterialTable } from './material-table.ts'

/** A patch is a quarter of a chunk: the part that one child would replace. */
export const PATCH_CELLS = CHUNK_CELLS / 2
/** The radius of the roots' disc: they have no parent to morph to. */
const ENDLESS = 1e30

export interface PatchJob {
  terrain: TerrainRecord
  detail: Detail
  frame: Frame
  origin: Vec3
  atlas: ChunkAtlas
  materials: MaterialTable
  /** Receives two vectors for each visible patch, as `terrain.vert.glsl` reads them. */
  patches: InstanceBuffer
  /** Receives the chunks whose data those patches read. */
  shown: ChunkNode[]
}

const square = { level: 0, x: 0, z: 0 }

/** True if the patch is in view. */
function addPatch(job: PatchJob, node: ChunkNode, tile: Tile, quadrant: number): boolean {
  const { terrain, detail, origin, patches } = job
  const { level, parent } = node
  const size = node.size / 2
  const x = 2 * node.x + (quadrant & 1)
  const z = 2 * node.z + (quadrant >> 1)
  square.x = x
  square.z = z
  if (distanceTo(square, size, detail.x, detail.z) >= terrain.config.viewDistance) return false

  // A morphing patch lies between its own heights and its parent's.
  const outer = parent?.tile ?? tile
  const outerQuadrant = parent ? (node.z & 1) * 2 + (node.x & 1) : quadrant
  const minY = Math.min(tile.bounds[2 * quadrant], outer.bounds[2 * outerQuadrant])
  const maxY = Math.max(tile.bounds[2 * quadrant + 1], outer.bounds[2 * outerQuadrant + 1])
  if (!job.frame.sees(x * size, z * size, size, minY, maxY)) return false

  // An active child just outside its disc has the shape of this patch, and still its own material.
  const owner = node.split && node.children ? node.children[quadrant] : node
  const material = terrain.overrides.size > 0 ? job.materials.rowOf(inheritedOverride(terrain, owner)) : 0
  const cells = PATCH_CELLS << level
  const { cellSize } = terrain.shown.recipe
  patches.push(
    x * cells - Math.round(origin[0] / cellSize),
    z * cells - Math.round(origin[2] / cellSize),
    level,
    material,
  )
  const biomes = tile.biomeMasks[quadrant] | outer.biomeMasks[outerQuadrant]
  patches.push(wrap(x, 4 * DISC_CHUNKS), wrap(z, 4 * DISC_CHUNKS), parent ? detail.radii[level] : ENDLESS, biomes)
  return true
}

/** True if any patch in `node` is in view. */
function visit(job: PatchJob, node: ChunkNode): boolean {
  const { detail } = job
  const { tile, children } = node
  if (!tile) return false
  // Chunks out of view are held too: they cast shadows, and turning round then uploads nothing.
  job.atlas.hold(node, tile)

  // The nearest quadrant first and the farthest last, so that hills hide what is behind them before it is shaded.
  const nearest = Number(detail.x > (node.x + 0.5) * node.size) + 2 * Number(detail.z > (node.z + 0.5) * node.size)
  let isShown = false
  for (let i = 0; i < 4; i++) {
    const child = children?.[nearest ^ i]
    const isFiner = child && distanceTo(child, child.size, detail.x, detail.z) < detail.radii[child.level]
    if (isFiner ? visit(job, child) : addPatch(job, node, tile, nearest ^ i)) isShown = true
  }
  if (isShown) job.shown.push(node)
  return isShown
}

/** Lists the patches that one viewer sees, front to back, and uploads their tiles. False if a root is missing. */
export function collectPatches(job: PatchJob): boolean {
  const { terrain, detail } = job
  const { viewDistance } = terrain.config
  const distance = (root: ChunkNode): number => distanceTo(root, root.size, detail.x, detail.z)
  const reach = rootReach(terrain.shown.recipe.cellSize, viewDistance)
  const roots = [...terrain.roots.values()].filter((root) => distance(root) < reach)
  job.patches.clear()
  job.shown.length = 0
  for (const root of roots.sort((a, b) => distance(a) - distance(b))) visit(job, root)
  job.patches.upload()
  return roots.every((root) => root.tile || distance(root) >= viewDistance)
}
