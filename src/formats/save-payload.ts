import * as v from 'valibot'
import { integer } from '../config/fields.ts'
import { isPlainObject } from '../config/validate.ts'
import { viewOf } from './bytes.ts'
import { damaged } from './save-container.ts'

// Data as JSON, with its typed arrays after it. What neither can hold is listed, to be asked for again.

const ARRAYS = {
  Float32Array,
  Float64Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Uint8Array,
  Uint8ClampedArray,
  Uint16Array,
  Uint32Array,
}
type ArrayName = keyof typeof ARRAYS

type Path = (string | number)[]

const path = v.pipe(v.array(v.union([v.string(), v.number()])), v.nonEmpty())
const manifestSchema = v.object({
  data: v.unknown(),
  arrays: v.array(
    v.object({
      paths: v.array(path),
      type: v.picklist(Object.keys(ARRAYS) as ArrayName[]),
      length: integer(0, 2 ** 30),
    }),
  ),
  missing: v.array(v.object({ path, kind: v.string() })),
})
type Manifest = v.InferOutput<typeof manifestSchema>

/** Rows of `columns` bytes become `columns` planes. The first bytes of all numbers together deflate far better. */
function transposed(bytes: Uint8Array, columns: number): Uint8Array<ArrayBuffer> {
  const rows = bytes.length / columns
  const out = new Uint8Array(bytes.length)
  if (columns < rows)
    for (let k = 0; k < columns; k++) for (let i = 0; i < rows; i++) out[k * rows + i] = bytes[i * columns + k]
  else for (let i = 0; i < rows; i++) for (let k = 0; k < columns; k++) out[k * rows + i] = bytes[i * columns + k]
  return out
}

function kindOfUnsavable(value: unknown, at: Path): string | null {
  if (typeof value === 'function') return 'a function'
  // It dies with the page that made it.
  if (typeof value === 'string') return at[1] === 'textures' && value.startsWith('blob:') ? 'a blob URL' : null
  return typeof value === 'object' && value !== null ? 'an image' : null
}

/** It copies all that it needs before it returns. */
export function writePayload(data: object): Uint8Array<ArrayBuffer>[] {
  const arrays = new Map<InstanceType<(typeof ARRAYS)[ArrayName]>, Manifest['arrays'][number]>()
  const missing: Manifest['missing'] = []

  function strip(value: unknown, at: Path): unknown {
    if (Array.isArray(value)) return value.map((item, i) => (typeof item === 'number' ? item : strip(item, [...at, i])))
    if (isPlainObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, strip(item, [...at, key])]))
    if (ArrayBuffer.isView(value)) {
      const array = value as Uint8Array<ArrayBuffer>
      const entry = arrays.get(array) ?? { paths: [], type: array[Symbol.toStringTag], length: array.length }
      arrays.set(array, entry)
      entry.paths.push(at)
      return null
    }
    const kind = kindOfUnsavable(value, at)
    if (kind) missing.push({ path: at, kind })
    return kind ? null : value
  }

  const json = new TextEncoder().encode(
    JSON.stringify({ data: strip(data, []), arrays: [...arrays.values()], missing }),
  )
  const length = new Uint8Array(4)
  viewOf(length).setUint32(0, json.length, true)
  const planes = Array.from(arrays.keys(), (array) =>
    transposed(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), array.BYTES_PER_ELEMENT),
  )
  return [length, json, ...planes]
}

/** Replaces the `null` that holds a place. Only own keys are followed, so a file cannot reach a prototype. */
export function fillPlace(data: unknown, at: Path, value: unknown): void {
  const own = (holder: unknown, key: string | number): unknown =>
    Object.hasOwn(Object(holder), key) ? Object(holder)[key] : undefined
  const holder = at.slice(0, -1).reduce(own, data)
  if (own(holder, at[at.length - 1]) !== null) throw damaged(`it has no place for ${at.join('.')}`)
  Object(holder)[at[at.length - 1]] = value
}

export function readPayload(payload: Uint8Array): Pick<Manifest, 'data' | 'missing'> {
  let manifest: Manifest
  let offset: number
  try {
    offset = 4 + viewOf(payload).getUint32(0, true)
    manifest = v.parse(manifestSchema, JSON.parse(new TextDecoder().decode(payload.subarray(4, offset))))
  } catch (cause) {
    throw damaged('its manifest is unreadable', cause)
  }
  for (const { paths, type, length } of manifest.arrays) {
    const start = offset
    offset += length * ARRAYS[type].BYTES_PER_ELEMENT
    if (offset > payload.length) throw damaged('an array runs past its end')
    const array = new ARRAYS[type](transposed(payload.subarray(start, offset), length).buffer)
    for (const at of paths) fillPlace(manifest.data, at, array)
  }
  return manifest
}
