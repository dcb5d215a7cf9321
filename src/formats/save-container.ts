import CRC32 from 'crc-32'
import { TerrainError } from '../config/errors.ts'
import { startsWith, viewOf } from './bytes.ts'

// The envelope of a saved terrain. docs/heightmaps-and-editing.md describes the format.

const MAGIC = 'TRIPLANR'
const VERSION = 1
const HEADER_BYTES = 20
const CHECKSUM_BYTES = 4
const MAX_PAYLOAD_BYTES = 2 ** 30

export const damaged = (why: string, cause?: unknown): TerrainError =>
  new TerrainError(`the saved terrain is damaged: ${why}`, { cause })

const checksumOf = (bytes: Uint8Array): number => CRC32.buf(bytes.subarray(0, -CHECKSUM_BYTES)) >>> 0

export async function seal(parts: readonly Uint8Array<ArrayBuffer>[]): Promise<Uint8Array> {
  const payload = new Blob([...parts])
  if (payload.size > MAX_PAYLOAD_BYTES)
    throw new TerrainError(`the terrain takes ${payload.size} bytes, and a file holds at most ${MAX_PAYLOAD_BYTES}`)
  const packed = new Uint8Array(
    await new Response(payload.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer(),
  )
  const bytes = new Uint8Array(HEADER_BYTES + packed.length + CHECKSUM_BYTES)
  const view = viewOf(bytes)
  bytes.set(new TextEncoder().encode(MAGIC))
  view.setUint32(8, VERSION, true)
  view.setUint32(12, packed.length, true)
  view.setUint32(16, payload.size, true)
  bytes.set(packed, HEADER_BYTES)
  view.setUint32(bytes.length - CHECKSUM_BYTES, checksumOf(bytes), true)
  return bytes
}

async function inflate(packed: Uint8Array, size: number): Promise<Uint8Array> {
  const payload = new Uint8Array(size)
  let filled = 0
  // `set` throws as soon as the stream is longer than the header says.
  const write = (chunk: Uint8Array): void => {
    payload.set(chunk, filled)
    filled += chunk.length
  }
  try {
    await new Blob([packed.slice()])
      .stream()
      .pipeThrough(new DecompressionStream('deflate'))
      .pipeTo(new WritableStream({ write }))
  } catch (cause) {
    throw damaged('its contents do not unpack', cause)
  }
  if (filled < size) throw damaged('its contents are short')
  return payload
}

export function unseal(bytes: Uint8Array): Promise<Uint8Array> {
  if (!startsWith(bytes, MAGIC.slice(0, bytes.length))) throw new TerrainError('these bytes are not a saved terrain')
  if (bytes.length < HEADER_BYTES)
    throw new TerrainError(`the saved terrain is truncated: it has only ${bytes.length} bytes`)
  const view = viewOf(bytes)
  const [version, packedSize, size] = [8, 12, 16].map((at) => view.getUint32(at, true))
  if (version > VERSION) {
    throw new TerrainError(
      `the saved terrain has format version ${version}, which is newer than this release's ${VERSION}; update triplanar-terrain`,
    )
  }
  const expected = HEADER_BYTES + packedSize + CHECKSUM_BYTES
  if (bytes.length < expected)
    throw new TerrainError(`the saved terrain is truncated: it has ${bytes.length} of ${expected} bytes`)
  if (bytes.length > expected || checksumOf(bytes) !== view.getUint32(expected - CHECKSUM_BYTES, true))
    throw damaged('its checksum is wrong')
  if (version < 1 || size > MAX_PAYLOAD_BYTES) throw damaged('its header is impossible')
  return inflate(bytes.subarray(HEADER_BYTES, -CHECKSUM_BYTES), size)
}
