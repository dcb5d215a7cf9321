/** Something for a worker to build. A result is taken only if the job still asks for the source that it came from. */
export interface Job<Source extends object = object, Product = unknown> {
  requested: Source | null
  arrived: Product | null
  /** Lower goes first. */
  priority: number
}
