import { type ChunkNode, type Edits, nodeAt, type TerrainRecord } from '../components/terrain-record.ts'
import { MAX_BIOMES } from '../config/limits.ts'
import { COLLIDER_CELLS } from '../land/collider.ts'
import { type Grid, squareKey } from '../land/grid.ts'
import { fillHeights, PAINT_CHANNELS } from '../land/overlay.ts'
import {
  CHUNK_CELLS,
  CHUNK_VERTICES,
  fillGeometry,
  fillWeights,
  gridOfTile,
  type Square,
  strideOf,
  surfaceSide,
  type Tile,
} from '../land/tile.ts'
import { EditLayer } from './edit-layer.ts'
import { bytesOf, History, type Step } from './history.ts'

/** Level-0 vertices, with both ends included. */
interface Span {
  minX: number
  minZ: number
  maxX: number
  maxZ: number
}

const spanOf = ({ x, z, width, depth }: Grid): Span => ({ minX: x, minZ: z, maxX: x + width - 1, maxZ: z + depth - 1 })

/** Calls `visit` for each square of `cells` that has a vertex within `margin` cells of a span. */
function forEachSquare(span: Span, cells: number, margin: number, visit: (x: number, z: number) => void): void {
  for (let z = Math.ceil((span.minZ - margin) / cells) - 1; z * cells <= span.maxZ + margin; z++) {
    for (let x = Math.ceil((span.minX - margin) / cells) - 1; x * cells <= span.maxX + margin; x++) visit(x | 0, z | 0)
  }
}

/** One terrain's edits, and all that must follow them. Programs that edit nothing do not carry this. */
export class TerrainEdits implements Edits {
  readonly history = new History()
  readonly layer: EditLayer
  /** Loaded chunks that edits have reached since the last pass, with the first and last row of vertices in them. */
  readonly #stale = new Map<ChunkNode, [minZ: number, maxZ: number]>()

  constructor(readonly terrain: TerrainRecord) {
    this.layer = new EditLayer(terrain.config.cellSize)
    // It was made with no edits to read.
    terrain.ground = null
  }

  get isEmpty(): boolean {
    return this.layer.sheets.size === 0
  }

  /** Puts a step's sheets in place, and returns the step that takes them out again. */
  swap({ sheets, grids }: Pick<Step, 'sheets' | 'grids'>): Step {
    const inverse: Step = { sheets: new Map(), grids, bytes: 0 }
    for (const [key, sheet] of sheets) {
      const old = this.layer.replace(key, sheet)
      inverse.sheets.set(key, old)
      inverse.bytes += bytesOf(old)
    }
    for (const grid of grids) this.#invalidate(spanOf(grid))
    return inverse
  }

  #invalidate(span: Span): void {
    const { terrain } = this
    const { cellSize } = terrain.config
    terrain.ground?.forget(span.minX, span.minZ, span.maxX, span.maxZ)
    forEachSquare(span, COLLIDER_CELLS, 0, (x, z) => terrain.colliders.delete(squareKey(x, z)))

    for (const [size, { byKey }] of terrain.plots) {
      forEachSquare(span, size / cellSize, 2, (x, z) => {
        const plot = byKey.get(squareKey(x, z))
        if (!plot) return
        plot.isEdited = true
        if (!terrain.pendingPlots.includes(plot)) terrain.pendingPlots.push(plot)
      })
    }
    for (let level = 0; level <= terrain.rootLevel; level++) {
      // A tile's normals read one sample beyond its edge.
      forEachSquare(span, CHUNK_CELLS << level, strideOf(level), (x, z) => {
        const node = nodeAt(terrain, level, x, z)
        if (!node?.tile) return
        const [minZ, maxZ] = this.#stale.get(node) ?? [Infinity, -Infinity]
        this.#stale.set(node, [Math.min(minZ, span.minZ), Math.max(maxZ, span.maxZ)])
      })
    }
    terrain.settled = false
  }

  reshape(square: Square, tile: Tile, minZ = -Infinity, maxZ = Infinity): Tile {
    const { level } = square
    const grid = gridOfTile(square, this.layer.cellSize)
    const overlay = this.layer.overlay(grid)
    if (!overlay && !tile.unedited) return tile

    const edited = {
      ...tile,
      unedited: tile.unedited ?? tile.samples.slice(),
      paint: undefined as Uint8Array | undefined,
    }
    const side = surfaceSide(level)
    const firstRow = Math.max(0, Math.ceil(minZ / strideOf(level)) - grid.z - 2)
    const lastRow = Math.min(side - 1, Math.floor(maxZ / strideOf(level)) - grid.z)
    fillHeights(edited.samples, edited.unedited, overlay)
    fillGeometry(edited, side, grid.spacing, firstRow, lastRow)

    for (let quadrant = 0; quadrant < 4; quadrant++) edited.masks[quadrant] &= (1 << MAX_BIOMES) - 1
    const paint = overlay?.paint
    if (paint) {
      edited.paint = new Uint8Array(PAINT_CHANNELS * CHUNK_VERTICES * CHUNK_VERTICES)
      for (const channel of this.layer.paintNames.keys()) {
        fillWeights(
          edited.paint,
          edited.masks,
          channel,
          MAX_BIOMES + channel,
          side,
          (at) => paint[PAINT_CHANNELS * at + channel] / 255,
        )
      }
    }
    return edited
  }

  reshapeLoaded(): ChunkNode[] {
    const nodes = [...this.#stale].flatMap(([node, [minZ, maxZ]]) => {
      const { tile } = node
      if (tile && node.eid !== null) node.tile = this.reshape(node, tile, minZ, maxZ)
      return node.tile === tile ? [] : node
    })
    this.#stale.clear()
    return nodes
  }
}

export function editsOf(terrain: TerrainRecord): TerrainEdits {
  terrain.edits ??= new TerrainEdits(terrain)
  return terrain.edits as TerrainEdits
}
