// Apart from the schema, which workers do not carry.

/** The shapes that `shape` is made of. */
export function partsOf<T>(shape: T): T[] {
  if (typeof shape !== 'object' || shape === null) return []
  const { shape: single, shapes, mask, inside, outside } = shape as Record<string, T | undefined>
  return [single, mask, inside, outside].concat(shapes).filter((item) => item !== undefined)
}
