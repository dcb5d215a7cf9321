// This is not in `shape.ts`, because workers need it and do not carry the schema.

/** The shapes that `shape` is made of. */
export function partsOf<T>(shape: T): T[] {
  if (typeof shape !== 'object' || shape === null) return []
  const { shape: single, shapes, mask, inside, outside } = shape as Record<string, T | undefined>
  // One more than a sum may have, so that an overlong list costs nothing before it is refused.
  return [single, mask, inside, outside]
    .concat(Array.isArray(shapes) ? shapes.slice(0, 17) : [])
    .filter((item) => item !== undefined)
}
