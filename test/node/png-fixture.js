import { deflateSync } from 'node:zlib'

export const COLOR = { grey: 0, rgb: 2, palette: 3, greyAlpha: 4, rgba: 6 }

/** The first column and row of each pass, and its steps. */
const ADAM7 = ['0088', '4088', '0448', '2044', '0224', '1022', '0112'].map((pass) => [...pass].map(Number))

const uint32 = (value) => Buffer.from([24, 16, 8, 0].map((shift) => (value >>> shift) & 255))

function crc(bytes) {
  let sum = -1
  for (const byte of bytes) {
    sum ^= byte
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0)
  }
  return ~sum
}

function chunk([type, data]) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)])
  return Buffer.concat([uint32(data.length), body, uint32(crc(body))])
}

function packed(samples, depth) {
  if (depth === 16) return samples.flatMap((sample) => [sample >> 8, sample & 255])
  const bytes = new Array(Math.ceil((samples.length * depth) / 8)).fill(0)
  for (const [i, sample] of samples.entries()) bytes[(i * depth) >> 3] |= sample << (8 - depth - ((i * depth) & 7))
  return bytes
}

/** `pixel(column, row)` gives a sample or a list of them. `claims` is another size for the header to state. */
export function png({ width, height, pixel, depth = 8, color = COLOR.grey, interlaced, chunks = [], claims }) {
  const lines = []
  for (const [left, top, across, down] of interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    let above = []
    for (let j = top; j < height && left < width; j += down) {
      const samples = []
      for (let i = left; i < width; i += across) samples.push(pixel(i, j))
      const line = packed(samples.flat(), depth)
      // Every other line has the "up" filter.
      const isUp = lines.length % 2
      lines.push(Buffer.from([2 * isUp, ...line.map((byte, i) => byte - isUp * (above[i] ?? 0))]))
      above = line
    }
  }
  const size = (claims ?? [width, height]).map(uint32)
  const header = Buffer.concat([...size, Buffer.from([depth, color, 0, 0, interlaced ? 1 : 0])])
  const data = deflateSync(Buffer.concat(lines))
  const halves = [data.subarray(0, data.length >> 1), data.subarray(data.length >> 1)]
  const all = [['IHDR', header], ...chunks, ...halves.map((half) => ['IDAT', half]), ['IEND', []]]
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...all.map(chunk)])
}
