/** Blocks are found through a square of this many to a side, around which they wrap. */
const SIDE_SHIFT = 9
const SIDE_MASK = (1 << SIDE_SHIFT) - 1
const MIN_SLOTS = 2 ** 12
const MAX_SLOTS = 2 ** 15

const entryOf = (x: number, z: number): number => 2 * (((z & SIDE_MASK) << SIDE_SHIFT) | (x & SIDE_MASK))
/** Tells apart the blocks that share an entry. It is never 0, and negative for one that has been built. */
const markOf = (x: number, z: number): number => 1 + ((((x >> SIDE_SHIFT) << 15) ^ (z >> SIDE_SHIFT)) & 0x3fffffff)

/**
 * Says where in a cache each block is. The oldest gives up its slot first. There are more slots only once blocks keep
 * coming back for theirs, so a journey of any length needs few, and a crowd on a wide field gets what it needs.
 */
export class BlockSlots {
  /** For each entry, a slot and the mark of its last block. The system gives it memory only as it is written to. */
  readonly #entries = new Int32Array(2 << (2 * SIDE_SHIFT))
  /** The x and z of the block in each slot. */
  #owners = new Float64Array(2 * MIN_SLOTS).fill(Number.NaN)
  #next = 0
  #returned = 0

  get capacity(): number {
    return this.#owners.length / 2
  }

  /** −1 for a block that has none. */
  find(x: number, z: number): number {
    const slot = this.#entries[entryOf(x, z)]
    return this.#owners[2 * slot] === x && this.#owners[2 * slot + 1] === z ? slot : -1
  }

  /** Notes a visit to a block that has no slot, and says whether there has been one before. */
  revisits(x: number, z: number): boolean {
    const at = entryOf(x, z) + 1
    if (Math.abs(this.#entries[at]) === markOf(x, z)) return true
    this.#entries[at] = markOf(x, z)
    return false
  }

  /** An empty slot for a block, to `assign` once it is filled. If `capacity` grows, all other slots are empty too. */
  vacate(x: number, z: number): number {
    if (this.#entries[entryOf(x, z) + 1] === -markOf(x, z)) this.#returned++
    if (this.#returned > this.capacity / 4 && this.capacity < MAX_SLOTS) {
      this.#owners = new Float64Array(4 * this.capacity).fill(Number.NaN)
      this.#entries.fill(0)
      this.#next = this.#returned = 0
    } else if (this.#next === this.capacity) {
      this.#next = this.#returned = 0
    }
    this.#owners[2 * this.#next] = Number.NaN
    return this.#next++
  }

  assign(slot: number, x: number, z: number): void {
    this.#owners[2 * slot] = x
    this.#owners[2 * slot + 1] = z
    this.#entries[entryOf(x, z)] = slot
    this.#entries[entryOf(x, z) + 1] = -markOf(x, z)
  }

  forget(x: number, z: number): void {
    const slot = this.find(x, z)
    if (slot < 0) return
    this.#owners[2 * slot] = Number.NaN
    this.#entries[entryOf(x, z) + 1] = markOf(x, z)
  }
}
