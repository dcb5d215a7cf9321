import { type DecodedPng, decode } from 'fast-png'
import { TerrainError } from '../config/errors.ts'
import { viewOf } from './bytes.ts'
import { checkSize, type Decoded, type ValidReadOptions } from './heightmap-options.ts'

type ColorToHeight = (red: number, green: number, blue: number) => number

const ENCODINGS: Record<string, ColorToHeight> = {
  'terrain-rgb': (red, green, blue) => (65536 * red + 256 * green + blue) / 10 - 10000,
  terrarium: (red, green, blue) => 256 * red + green + blue / 256 - 32768,
}

function grey(red: number, green: number, blue: number): number {
  if (red === green && red === blue) return red
  throw new TerrainError('the PNG has colours, which bytes cannot explain; give format: "terrain-rgb" or "terrarium"', {
    path: 'format',
  })
}

/** The header is read first, so that a file past the limit takes no memory. */
function decodeChecked(bytes: Uint8Array): DecodedPng {
  if (bytes.length >= 29) {
    const [width, height] = [16, 20].map((at) => viewOf(bytes).getUint32(at))
    checkSize(width, height)
    if (width * height === 0) throw new TerrainError('the PNG is damaged: its header gives it no pixels')
    // The decoder would misread these in silence.
    if (bytes[24] < 8 && bytes[28] === 1)
      throw new TerrainError('the PNG is interlaced and has under 8 bits a pixel; save it without interlacing')
  }
  try {
    return decode(bytes, { checkCrc: true })
  } catch (cause) {
    throw new TerrainError(`the PNG is truncated or damaged: ${(cause as Error).message}`, { cause })
  }
}

/** Gamma and colour chunks are ignored: the numbers are data. A pixel that is fully transparent is no data. */
export function decodePng(bytes: Uint8Array, { format = 'png' }: ValidReadOptions): Decoded {
  const { width, height, depth, channels, data, palette, transparency = [] } = decodeChecked(bytes)
  const toHeight = ENCODINGS[format] ?? grey
  // A colour image may carry a palette as a mere suggestion.
  const colors = channels === 1 ? palette : undefined
  if (toHeight !== grey && !colors && channels < 3) {
    throw new TerrainError(
      `format is "${format}", but the PNG has no colours; leave format out to read its grey values`,
      { path: 'format' },
    )
  }
  const [keyRed = -1, keyGreen = keyRed, keyBlue = keyRed] = transparency
  const rowBytes = Math.ceil((width * depth) / 8)
  const largest = 2 ** depth - 1

  /** A pixel of one channel, which may share its byte with others. */
  const singleAt = (column: number, row: number): number =>
    depth >= 8
      ? data[row * width + column]
      : (data[row * rowBytes + ((column * depth) >> 3)] >> (8 - depth - ((column * depth) & 7))) & largest

  function readIndexed(out: Float32Array, row: number): void {
    for (let i = 0; i < width; i++) {
      const color = colors?.[singleAt(i, row)]
      if (!color) throw new TerrainError(`the PNG is damaged: the pixel at ${i}, ${row} is not in its palette`)
      out[i] = color[3] === 0 ? Number.NaN : toHeight(color[0], color[1], color[2])
    }
  }

  function readGrey(out: Float32Array, row: number): void {
    if (depth >= 8 && keyRed < 0) out.set(data.subarray(row * width, (row + 1) * width))
    // Optimisers store an 8-bit image in fewer bits where its values allow, so those are widened again.
    else
      for (let i = 0; i < width; i++)
        out[i] = singleAt(i, row) === keyRed ? Number.NaN : singleAt(i, row) * Math.max(1, 255 / largest)
  }

  function readChannels(out: Float32Array, row: number): void {
    const next = channels >= 3 ? 1 : 0
    // The colour encodings are of 8 bits a channel, which an editor may have widened.
    const shift = toHeight === grey ? 0 : depth - 8
    for (let i = 0, at = row * width * channels; i < width; i++, at += channels) {
      const red = data[at]
      const green = data[at + next]
      const blue = data[at + 2 * next]
      const isVoid =
        channels === 3 ? red === keyRed && green === keyGreen && blue === keyBlue : data[at + channels - 1] === 0
      out[i] = isVoid ? Number.NaN : toHeight(red >> shift, green >> shift, blue >> shift)
    }
  }

  const readRow = colors ? readIndexed : channels === 1 ? readGrey : readChannels
  return { width, height, readRow, fullScale: toHeight === grey ? Math.max(255, largest) : undefined }
}
