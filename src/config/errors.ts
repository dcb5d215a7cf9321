/** Input that the library refuses. `path` locates it, as in `layers[1].slope.min`. */
export class TerrainError extends Error {
  override name = 'TerrainError'
  readonly path: string

  constructor(message: string, options: ErrorOptions & { path?: string } = {}) {
    super(message, options)
    this.path = options.path ?? ''
  }
}

export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value)
  if (typeof value === 'function') return 'a function'
  if (Array.isArray(value)) {
    const isShort = value.length <= 4 && value.every((item) => typeof item === 'number')
    return isShort ? `[${value.join(', ')}]` : `a list of ${value.length}`
  }
  return typeof value === 'object' && value !== null ? 'an object' : String(value)
}

/** The one wording of a refusal: where, what was found, and what to do. */
export function refuse(path: string, value: unknown, fix: string): never {
  throw new TerrainError(`${path} is ${value === undefined ? 'missing' : show(value)}; ${fix}`, { path })
}

export const oneOf = (names: Iterable<string>): string => `use one of ${[...names].map(show).join(', ')}`
