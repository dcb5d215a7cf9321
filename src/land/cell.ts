// One diagonal serves drawing, queries and colliders. It is the one that Rapier's heightfields have.
//
//   north-west ┌──┐ north-east      +X →
//              │ ╱│                 +Z ↓
//   south-west └──┘ south-east

/** Interpolates over the two triangles of a cell. `at` is its north-west corner; `u` and `v` run from 0 to 1. */
export function onTriangles(values: ArrayLike<number>, at: number, row: number, u: number, v: number): number {
  const northEast = values[at + 1]
  const southWest = values[at + row]
  if (u + v <= 1) return values[at] + u * (northEast - values[at]) + v * (southWest - values[at])
  const southEast = values[at + row + 1]
  return southEast + (1 - u) * (southWest - southEast) + (1 - v) * (northEast - southEast)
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
    indices.set([at, at + row, at + 1, at + 1, at + row, at + row + 1], 6 * cell)
  }
  return indices
}
