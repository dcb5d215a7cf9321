import * as v from 'valibot'
import { refuse, TerrainError } from './errors.ts'

export const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value))

/** Freezes plain data. Images, typed arrays and functions stay as they are. */
export function freeze<T>(value: T): T {
  if (Object.isFrozen(value) || !(Array.isArray(value) || isPlainObject(value))) return value
  for (const item of Object.values(value)) freeze(item)
  return Object.freeze(value)
}

/** Whether two pieces of plain data hold the same values. Anything else compares by identity. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => sameData(item, b[i]))
  return isPlainObject(a) && isPlainObject(b) && Object.keys({ ...a, ...b }).every((key) => sameData(a[key], b[key]))
}

export const pathText = (keys: readonly unknown[]): string =>
  keys
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
    .join('')
    .replace(/^\./, '')

/** A frozen copy of `input` with defaults filled in. `subject` names the input where an error has no path. */
export function validate<S extends v.GenericSchema>(schema: S, input: unknown, subject: string): v.InferOutput<S> {
  const result = v.safeParse(schema, input, { abortEarly: true })
  if (result.success) return freeze(result.output)

  const [issue] = result.issues
  const path = pathText(issue.path?.map(({ key }) => key) ?? []) || subject
  const isUnknownKey = issue.type === 'strict_object' && issue.expected === 'never'
  if (isUnknownKey) throw new TerrainError(`${path} is an unknown key; ${issue.message}`, { path })
  return refuse(path, issue.path ? issue.path.at(-1)?.value : issue.input, issue.message)
}

/** `current` with the keys that `patch` names replaced, validated as a whole. */
export function validatePatch<S extends v.GenericSchema>(
  schema: S,
  current: object | undefined,
  patch: unknown,
  subject: string,
): v.InferOutput<S> {
  return validate(schema, { ...current, ...namedKeys(patch, subject) }, subject)
}

/** The keys of a patch that have a value. */
export function namedKeys(patch: unknown, subject: string): Record<string, unknown> {
  if (typeof patch !== 'object' || patch === null || Array.isArray(patch)) refuse(subject, patch, 'use an object')
  return Object.fromEntries(Object.entries(patch).filter(([, value]) => value !== undefined))
}
