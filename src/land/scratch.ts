const stack: Float64Array[] = []
let top = 0

/** An array of at least `length` stale values, valid until `release` is called with an earlier `mark`. */
export function borrow(length: number): Float64Array {
  if (top === stack.length || stack[top].length < length) stack[top] = new Float64Array(length)
  return stack[top++]
}

export const borrowFilled = (length: number, value: number): Float64Array => borrow(length).fill(value, 0, length)

export const mark = (): number => top

export function release(marked: number): void {
  top = marked
}
