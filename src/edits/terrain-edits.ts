import { type ChunkNode, nodeAt } from '../components/quadtree.ts'
import { type Edits, hasVolumes, type TerrainRecord } from '../components/terrain-record.ts'
import { type Grid, squareKey } from '../land/grid.ts'
import { fillHeights } from '../land/overlay.ts'
import { CHUNK_CELLS, type Span, type Square, strideOf, type Tile } from '../land/tile.ts'
import { BaseHeights } from './base-heights.ts'
import { EditLayer } from './edit-layer.ts'
import { bytesOf, History, type Step } from './history.ts'
import { reshapeTile } from './reshape-tile.ts'

const EVERYWHERE: Span = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }

const spanOf = ({ x, z, width, depth }: Grid): Span => ({
  left: x,
  top: z,
  right: x + width - 1,
  bottom: z + depth - 1,
})

const around = (a: Span, b: Span): Span => ({
  left: Math.min(a.left, b.left),
  top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
})

/** Calls `visit` for each square of `cells` that has a vertex within `margin` cells of a span. */
function forEachSquare(span: Span, cells: number, margin: number, visit: (x: number, z: number) => void): void {
  for (let z = Math.ceil((span.top - margin) / cells) - 1; z * cells <= span.bottom + margin; z++) {
    for (let x = Math.ceil((span.left - margin) / cells) - 1; x * cells <= span.right + margin; x++) visit(x | 0, z | 0)
  }
}

/** One terrain's edits, and all that must follow them. Programs that edit nothing do not carry this. */
export class TerrainEdits implements Edits {
  readonly history = new History()
  readonly layer: EditLayer
  readonly #base = new BaseHeights()
  /** Loaded chunks that edits have reached since the last pass, and where. */
  readonly #stale = new Map<ChunkNode, Span>()

  constructor(readonly terrain: TerrainRecord) {
    this.layer = new EditLayer(terrain.config.cellSize)
    // It was made with no edits to read.
    terrain.ground = null
  }

  get isEmpty(): boolean {
    return this.layer.sheets.size === 0
  }

  /** The edited heights of level-0 vertices. */
  heightsOn(grid: Grid): Float32Array {
    const heights = this.#base.on(this.terrain.land, grid)
    return fillHeights(heights, heights, this.layer.overlay(grid))
  }

  /** Puts a step's sheets in place, and returns the step that takes them out again. */
  swap({ sheets, grids }: Pick<Step, 'sheets' | 'grids'>): Step {
    const inverse: Step = { sheets: new Map(), grids, bytes: 0 }
    for (const [key, sheet] of sheets) {
      const old = this.layer.replace(key, sheet)
      inverse.sheets.set(key, old)
      inverse.bytes += bytesOf(old, sheet)
    }
    for (const grid of grids) this.#invalidate(spanOf(grid))
    return inverse
  }

  #invalidate(span: Span): void {
    const { terrain } = this
    const { cellSize } = terrain.config
    terrain.ground?.forget(span.left, span.top, span.right, span.bottom)
    // A volume reads one cell beyond its edge.
    forEachSquare(span, CHUNK_CELLS, hasVolumes(terrain, terrain.land) ? 1 : 0, (x, z) => {
      terrain.colliders.delete(squareKey(x, z))
      terrain.ground?.volumes.forget(x, z)
      if (terrain.details.size > 0) terrain.editedVolumes.add(squareKey(x, z))
    })

    for (const [size, { byKey }] of terrain.plots) {
      forEachSquare(span, size / cellSize, 3, (x, z) => {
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
        if (node?.tile) this.#stale.set(node, around(span, this.#stale.get(node) ?? span))
      })
    }
    terrain.settled = false
  }

  reshape(square: Square, tile: Tile): Tile {
    return reshapeTile(this.layer, square, tile, EVERYWHERE)
  }

  reshapeLoaded(): ChunkNode[] {
    const changed: ChunkNode[] = []
    for (const [node, span] of this.#stale) {
      const { tile } = node
      if (tile && node.eid !== null) node.tile = reshapeTile(this.layer, node, tile, span)
      if (node.tile !== tile) changed.push(node)
    }
    this.#stale.clear()
    return changed
  }
}

export function editsOf(terrain: TerrainRecord): TerrainEdits {
  terrain.edits ??= new TerrainEdits(terrain)
  return terrain.edits as TerrainEdits
}
