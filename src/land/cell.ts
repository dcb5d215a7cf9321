// One diagonal serves drawing, queries and colliders:
//
//   north-west ┌──┐ north-east      +X →
//              │╲ │                 +Z ↓
//   south-west └──┘ south-east

/** Interpolates over the two triangles of a cell. `at` is its north-west corner; `u` and `v` run from 0 to 1. */
export function onTriangles(values: ArrayLike<number>, at: number, row: number, u: number, v: number): number {
  const northWest = values[at]
  const southEast = values[at + row + 1]
  if (u >= v) return northWest + u * (values[at + 1] - northWest) + v * (southEast - values[at + 1])
  return northWest + v * (values[at + row] - northWest) + u * (southEast - values[at + row])
}

/** Cells go in strips this wide, so that a GPU's small cache still has the vertices of the row before. */
const STRIP = 4

/** Triangles over a square of `cells`, counter-clockwise from above. */
export function gridIndices(cells: number): Uint16Array {
  const row = cells + 1
  const indices = new Uint16Array(6 * cells * cells)
  for (let cell = 0; cell < cells * cells; cell++) {
    const rows = Math.floor(cell / STRIP)
    const at = (rows % cells) * row + Math.floor(rows / cells) * STRIP + (cell % STRIP)
    indices.set([at, at + row + 1, at + 1, at, at + row, at + row + 1], 6 * cell)
  }
  return indices
}
