import { refuse } from '../config/errors.ts'

export type Bytes = ArrayBuffer | ArrayBufferView

export function asBytes(bytes: Bytes): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  return bytes instanceof ArrayBuffer
    ? new Uint8Array(bytes)
    : refuse('bytes', bytes, 'use a Uint8Array or an ArrayBuffer')
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)

export const startsWith = (bytes: Uint8Array, signature: string): boolean =>
  [...signature].every((character, i) => bytes[i] === character.charCodeAt(0))
