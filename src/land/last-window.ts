import { type Grid, sizeOf } from './grid.ts'
import { borrow } from './scratch.ts'

/** A larger window is not kept, which bounds the memory of a shape with many octaves. */
const MOST_NODES = 1024

/** The nodes of one lattice that were last computed. Windows that follow each other mostly lie among the same. */
export class LastWindow {
  #window: Grid | undefined
  #nodes = new Float64Array(0)

  /** The nodes of `lattice`, to be read before the next call, if they were all in the last window. */
  find(lattice: Grid): Float64Array | undefined {
    const last = this.#window
    if (!last) return
    const { width, depth } = lattice
    const left = lattice.x - last.x
    const top = lattice.z - last.z
    if (left < 0 || top < 0 || left + width > last.width || top + depth > last.depth) return
    const nodes = this.#nodes
    if (width === last.width && top === 0) return nodes
    const found = borrow(width * depth)
    for (let j = 0, to = 0; j < depth; j++) {
      for (let at = (top + j) * last.width + left, end = at + width; at < end; at++) found[to++] = nodes[at]
    }
    return found
  }

  keep(lattice: Grid, nodes: Float64Array): Float64Array {
    const count = sizeOf(lattice)
    if (count > MOST_NODES) return nodes
    if (this.#nodes.length < count) this.#nodes = new Float64Array(count)
    const kept = this.#nodes
    for (let i = 0; i < count; i++) kept[i] = nodes[i]
    this.#window = lattice
    return nodes
  }
}
