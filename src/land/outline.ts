import type { Shape } from '../config/shape.ts'
import { type Grid, latticeFor, smoothed } from './grid.ts'
import { LastWindow } from './last-window.ts'
import { compileShape } from './shapes/compile.ts'
import { evaluated, type ShapeContext } from './shapes/field.ts'

/** Heights on a grid, in a borrowed array. */
type Outline = (grid: Grid) => Float64Array

/** A shape without its gullies, smoothed from samples `spacing` apart. It never leaves the shape's own range. */
export function outlineOf(shape: Shape, spacing: number, context: ShapeContext): Outline {
  const fill = compileShape(shape, { ...context, isOutline: true })
  const last = new LastWindow()
  return (grid) => {
    const lattice = latticeFor(grid, spacing)
    if (lattice === grid) return evaluated(fill, grid).height
    return smoothed(grid, last.find(lattice) ?? last.keep(lattice, evaluated(fill, lattice).height), lattice)
  }
}
