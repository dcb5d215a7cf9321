/** Tells whether any of some values differs from the last time, and allocates nothing to do so. */
export class Watch {
  readonly #seen: unknown[] = []
  #at = 0
  #hasChanged = false

  /** Call it with each value, always in the same order, and then call `changed`. */
  see(value: unknown): this {
    if (this.#seen[this.#at] !== value) {
      this.#seen[this.#at] = value
      this.#hasChanged = true
    }
    this.#at++
    return this
  }

  changed(): boolean {
    const hasChanged = this.#hasChanged
    this.#at = 0
    this.#hasChanged = false
    return hasChanged
  }
}
