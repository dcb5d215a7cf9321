import * as v from 'valibot'
import { oneOf } from './errors.ts'
import { HEIGHT_LIMIT, REACH_LIMIT } from './limits.ts'
import { isPlainObject } from './validate.ts'

export type Vec3 = readonly [x: number, y: number, z: number]
export type Frozen<T> = T extends ((...args: never[]) => unknown) | ArrayBufferView | TexImageSource
  ? T
  : { readonly [K in keyof T]: Frozen<T[K]> }

export function number(min: number, max: number) {
  const fix = `use a number from ${min} to ${max}`
  return v.pipe(v.number(fix), v.minValue(min, fix), v.maxValue(max, fix))
}

export function integer(min: number, max: number) {
  const fix = `use a whole number from ${min} to ${max}`
  return v.pipe(v.number(fix), v.integer(fix), v.minValue(min, fix), v.maxValue(max, fix))
}

export const choice = <const T extends readonly string[]>(names: T) => v.picklist(names, oneOf(names))

export function object<const T extends v.ObjectEntries>(entries: T) {
  const keys = Object.keys(entries).join(', ')
  return v.strictObject(entries, ({ expected }) => {
    if (expected === 'never') return `the keys here are ${keys}`
    return expected === 'Object' ? `use an object with the keys ${keys}` : 'it has no default, so give it a value'
  })
}

/** An object whose keys all have defaults, or `null`. */
export const switchable = <T extends v.GenericSchema>(settings: T) =>
  v.lazy((input) =>
    typeof input === 'boolean' || Array.isArray(input)
      ? (v.never('use {} for the defaults, or null for none') as never)
      : v.nullable(settings),
  )

export function list<T extends v.GenericSchema>(item: T, min: number, max: number) {
  const fix = `use a list of ${min} to ${max}`
  const items = v.pipe(v.array(item, fix), v.minLength(min, fix), v.maxLength(max, fix))
  // An overlong list is refused before its items are read.
  return v.lazy((input) => (Array.isArray(input) && input.length > max ? (v.never(fix) as never) : items))
}

/** An object that maps names to items. One with too many is refused before its items are read. */
export function record<T extends v.GenericSchema>(item: T, max: number, items: string) {
  const fix = `use an object that maps up to ${max} names to ${items}`
  const entries = v.record(name, item, fix)
  return v.lazy((input) =>
    isPlainObject(input) && Object.keys(input).length > max ? (v.never(fix) as never) : entries,
  )
}

export function text(max: number, what: string) {
  const fix = `use ${what}, of up to ${max} characters`
  return v.pipe(v.string(fix), v.maxLength(max, fix))
}

export const callback = <T>(signature: string) =>
  v.custom<T>((input) => typeof input === 'function', `use a function ${signature}`)

export const flag = v.boolean('use true or false')
export const height = number(-HEIGHT_LIMIT, HEIGHT_LIMIT)
export const fraction = number(0, 1)

const NAME_FIX = 'use a text of 1 to 100 characters'
export const name = v.pipe(v.string(NAME_FIX), v.minLength(1, NAME_FIX), v.maxLength(100, NAME_FIX))

const COLOR_FIX = 'use a colour of six digits, such as "#88aa44"'
export const color = v.pipe(v.string(COLOR_FIX), v.regex(/^#[0-9a-fA-F]{6}$/, COLOR_FIX))

const SEED_FIX = 'use a finite number or a text'
export const seed = v.union([v.pipe(v.number(), v.finite(SEED_FIX)), text(1000, 'a text')], SEED_FIX)

/** Lets `array` also take a typed array, such as gl-matrix makes. One longer than `max` is refused unread. */
export function orTypedArray<T>(array: v.GenericSchema<number[]>, max: number, fix: string) {
  const typed = v.pipe(
    v.unknown(),
    v.transform((input) => Array.from(input as Float32Array)),
    array,
  )
  return v.lazy((input) =>
    Object(input).length > max ? v.never(fix) : ArrayBuffer.isView(input) ? typed : array,
  ) as v.GenericSchema as v.GenericSchema<ArrayLike<number>, T>
}

/** A fixed count of numbers. */
export function numbers<T = readonly number[]>(count: number, item: v.GenericSchema<number>) {
  const fix = `use ${count} numbers`
  return orTypedArray<T>(v.pipe(v.array(item, fix), v.length(count, fix)), count, fix)
}

export const point = numbers<Vec3>(3, number(-REACH_LIMIT, REACH_LIMIT))
export const entity = integer(0, Number.MAX_SAFE_INTEGER)
