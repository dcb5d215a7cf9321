import { onTriangles } from '../cell.ts'
import { CHUNK_CELLS } from '../tile.ts'
import type { Density } from './density.ts'
import { NetMesh, ON_GRID } from './net-mesh.ts'

// Gibson's surface nets, on nodes that stand over the middles of the height grid's cells. So each of the net's
// vertices lies around a vertex of the grid. Where nothing has disturbed the ground there, it is that very vertex, and
// a quad with four such corners is a cell of the grid, which the grid draws. That joins the two with no seam.

/** Samples along a side: a chunk's vertices, and a border of one. */
const ROW = CHUNK_CELLS + 3
/** x and z are whole multiples of 1 / this, so that neighbours give a shared vertex the same place. */
const PRECISION = 4096
/** The four cells around a vertex of the grid. */
const AROUND = [-ROW - 1, -ROW, -1, 0]
const corners = new Float64Array(8)
const sums = new Float64Array(3)
const sharedMesh = new NetMesh()

/** Meshes one chunk's density. A column is a vertex of the grid, and has the index of its sample. */
export class SurfaceNet {
  /** It is valid until the next net is made. */
  readonly mesh: NetMesh
  /** For each cell of the chunk, the end of its quads. */
  readonly ends = new Uint32Array(CHUNK_CELLS * CHUNK_CELLS)
  /** 255 for each cell of the chunk in which quads take the grid's place. */
  readonly holes = new Uint8Array(CHUNK_CELLS * CHUNK_CELLS)
  /** For each column, the cubes that the bare ground passes through, with both ends included. */
  readonly #bottom = new Int32Array(ROW * ROW)
  readonly #top = new Int32Array(ROW * ROW)
  readonly #isBroken = new Uint8Array(ROW * ROW)
  readonly #roofs = new Float64Array(ROW * ROW).fill(Number.NaN)
  /** Each column's vertices, as a chain: its last, plus 1; and for each vertex its cube and the one before, plus 1. */
  readonly #last = new Int32Array(ROW * ROW)
  readonly #links: number[] = []

  constructor(
    readonly density: Density,
    readonly heights: Float32Array,
    readonly cellSize: number,
  ) {
    this.mesh = sharedMesh.clear(cellSize)
    for (let j = 1; j < ROW - 1; j++) for (let i = 1; i < ROW - 1; i++) this.#survey(j * ROW + i)
    for (let own = 0; own < this.ends.length; own++) {
      this.#meshCell(own, (Math.floor(own / CHUNK_CELLS) + 1) * ROW + (own % CHUNK_CELLS) + 1)
      this.ends[own] = this.mesh.quadCount
    }
  }

  #survey(column: number): void {
    const { density } = this
    const { ground, from: low, to: high } = density
    const bottom =
      Math.ceil(Math.min(ground[column - ROW - 1], ground[column - ROW], ground[column - 1], ground[column])) - 1
    const top =
      Math.ceil(Math.max(ground[column - ROW - 1], ground[column - ROW], ground[column - 1], ground[column])) - 1
    this.#bottom[column] = bottom
    this.#top[column] = top
    for (let side = 0; side < 4; side++) {
      const cell = column + AROUND[side]
      for (let y = Math.max(bottom, low[cell]); y <= top + 1 && y < high[cell]; y++) {
        if (density.at(cell, y) > 0 !== y < ground[cell]) this.#isBroken[column] = 1
      }
    }
  }

  #meshCell(own: number, cell: number): void {
    const { density } = this
    const { from: low, to: high } = density
    const east = cell + 1
    const south = cell + ROW
    const far = south + 1
    const isBroken = this.#isBroken
    let from = Math.min(low[cell] - 1, low[east], low[south])
    let to = Math.max(high[cell], high[east], high[south])
    if (isBroken[cell] | isBroken[east] | isBroken[south] | isBroken[far]) {
      this.holes[own] = 255
      from = Math.min(from, this.#bottom[far])
      to = Math.max(to, this.#top[far] + 1)
    }
    if (from >= to) return
    for (let y = from, isRock = density.at(cell, y) > 0; y < to; y++) {
      const isRockAbove = density.at(cell, y + 1) > 0
      if (isRock !== isRockAbove) this.#addQuad(isRock, east, y, cell, y, south, y, far, y)
      if (isRock !== density.at(east, y) > 0) this.#addQuad(isRock, east, y - 1, east, y, far, y, far, y - 1)
      if (isRock !== density.at(south, y) > 0) this.#addQuad(isRock, south, y - 1, far, y - 1, far, y, south, y)
      isRock = isRockAbove
    }
  }

  #isOnGrid(column: number, y: number): boolean {
    return !this.#isBroken[column] && y >= this.#bottom[column] && y <= this.#top[column]
  }

  /** Between four cubes, each a column and a height. */
  #addQuad(
    isForward: boolean,
    a: number,
    ay: number,
    b: number,
    by: number,
    c: number,
    cy: number,
    d: number,
    dy: number,
  ): void {
    if (this.#isOnGrid(a, ay) && this.#isOnGrid(b, by) && this.#isOnGrid(c, cy) && this.#isOnGrid(d, dy)) return
    const second = this.#vertexOf(b, by)
    const fourth = this.#vertexOf(d, dy)
    this.mesh.addQuad(
      this.#vertexOf(a, ay),
      isForward ? second : fourth,
      this.#vertexOf(c, cy),
      isForward ? fourth : second,
    )
  }

  #vertexOf(column: number, y: number): number {
    const links = this.#links
    const isOnGrid = this.#isOnGrid(column, y)
    const cube = isOnGrid ? this.#top[column] : y
    for (let next = this.#last[column]; next > 0; next = links[2 * next - 1])
      if (links[2 * next - 2] === cube) return next - 1

    const { mesh, heights } = this
    const at = mesh.addVertex()
    const { vertices } = mesh
    links.push(cube, this.#last[column])
    this.#last[column] = mesh.vertexCount
    vertices[at] = (column % ROW) - 1
    vertices[at + 2] = ((column / ROW) | 0) - 1
    if (isOnGrid) {
      vertices[at + 1] = heights[column]
      vertices[at + 3] = 0
      vertices[at + 7] = ON_GRID
      mesh.setNormal(
        at,
        heights[column - 1] - heights[column + 1],
        2 * this.cellSize,
        heights[column - ROW] - heights[column + ROW],
      )
    } else {
      this.#placeInCube(at, column, y)
    }
    return mesh.vertexCount - 1
  }

  /** At the mean of the places where the surface crosses the cube's edges. A corner's bits are its x, z and y. */
  #placeInCube(at: number, column: number, y: number): void {
    const { density, mesh } = this
    const roofs = this.#roofs
    let isOpen = false
    let rock = 0
    for (let side = 0; side < 4; side++) {
      const cell = column + AROUND[side]
      corners[side] = density.at(cell, y)
      corners[side + 4] = density.at(cell, y + 1)
      rock |= (Number(corners[side] > 0) | (Number(corners[side + 4] > 0) << 4)) << side
      if (Number.isNaN(roofs[cell])) roofs[cell] = density.topOf(cell)
      isOpen ||= roofs[cell] <= y + 1
    }
    // A byte for each axis, with a bit for each corner at which a crossed edge starts.
    let edges =
      ((rock ^ (rock >> 1)) & 0x55) | (((rock ^ (rock >> 2)) & 0x33) << 8) | (((rock ^ (rock >> 4)) & 0x0f) << 16)
    let count = 0
    sums[0] = sums[1] = sums[2] = 0
    for (; edges !== 0; edges &= edges - 1, count++) {
      const edge = 31 - Math.clz32(edges & -edges)
      const own = corners[edge & 7]
      sums[0] += edge & 1
      sums[1] += (edge >> 1) & 1
      sums[2] += (edge >> 2) & 1
      // Kept off the nodes, where the vertices of two cubes would coincide.
      sums[edge >> 3] += 0.001 + (0.998 * own) / (own - corners[(edge & 7) | (1 << (edge >> 3))])
    }
    const x = Math.floor((sums[0] / count - 0.5) * PRECISION + 0.5) / PRECISION
    const z = Math.floor((sums[1] / count - 0.5) * PRECISION + 0.5) / PRECISION
    const height = (y + sums[2] / count) * this.cellSize
    const west = Number(x < 0)
    const north = Number(z < 0)
    const { vertices } = mesh
    vertices[at] += x
    vertices[at + 1] = height
    vertices[at + 2] += z
    vertices[at + 3] = height - onTriangles(this.heights, column - north * ROW - west, ROW, x + west, z + north)
    vertices[at + 7] = Number(isOpen)
    const c = corners
    mesh.setNormal(
      at,
      c[0] + c[2] + c[4] + c[6] - c[1] - c[3] - c[5] - c[7],
      c[0] + c[1] + c[2] + c[3] - c[4] - c[5] - c[6] - c[7] + 1e-9,
      c[0] + c[1] + c[4] + c[5] - c[2] - c[3] - c[6] - c[7],
    )
  }
}
