import { SKIN } from './feature.ts'

export const BRICK_SIDE = 8
export const BRICK_NODES = BRICK_SIDE ** 3
/** A limit of this size, either way, is none. */
export const NO_LIMIT = 127
export const STEPS_A_CELL = NO_LIMIT / SKIN

/**
 * The baked digs and fills in a cube of nodes. However many there are, together they only clamp the density. A brick
 * never changes.
 */
export interface Brick {
  /** Of its first node, in cells. */
  readonly x: number
  readonly y: number
  readonly z: number
  /** The least and the most density of each node, by `limitIndex`. */
  readonly limits: Int8Array
}

export const limitIndex = (i: number, k: number, j: number): number => 2 * ((j * BRICK_SIDE + i) * BRICK_SIDE + k)
