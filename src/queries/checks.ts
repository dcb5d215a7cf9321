import { refuse } from '../config/errors.ts'
import { REACH_LIMIT } from '../config/limits.ts'

export const isCoordinate = (value: number): boolean => typeof value === 'number' && Math.abs(value) <= REACH_LIMIT

export function checkCoordinate(name: string, value: number): void {
  if (!isCoordinate(value)) refuse(name, value, `use a number of metres within ±${REACH_LIMIT}`)
}

/** The number of items in a batch of `stride` numbers each. `out` must have room for as many. */
export function batchLength(name: string, batch: ArrayLike<number>, stride: number, out?: ArrayLike<number>): number {
  const count = batch?.length / stride
  if (!Number.isInteger(count)) refuse(`${name}.length`, batch?.length, `use ${stride} numbers for each item`)
  if (out && out.length < count) refuse('out.length', out.length, `use at least ${count}`)
  return count
}

export type NumberArray = Float32Array | Float64Array | number[]
