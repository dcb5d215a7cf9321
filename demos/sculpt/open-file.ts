import type { World } from 'bitecs'
import { addTerrain, type Heightmap, loadTerrain, TerrainError } from 'triplanar-terrain'
import { type ReadOptions, readHeightmap } from 'triplanar-terrain/heightmap'
import { valuesOf } from './panel.ts'
import { rangeOf, type Scaling, worldAround } from './worlds.ts'

type Format = ReadOptions['format']

const RAW_FORMATS: Record<string, Format> = { r16: 'raw16', raw: 'raw16', r32: 'raw32', hgt: 'hgt' }
/** The page's own PNGs carry their scale in their names. */
const EXPORTED_NAME = /^heights_(-?[\d.]+)_to_(-?[\d.]+)m_cell_([\d.]+)m/
const METRES_A_DEGREE = 111_200
/** SRTM stores the sea's surface as 0, and land in whole metres. */
const SRTM_SEA_LEVEL = 0.5

/** Read in the wrong encoding, a tile's heights are tens of kilometres out. */
async function readColours(bytes: ArrayBuffer, options: ReadOptions): Promise<[Heightmap, Format]> {
  const { encoding } = valuesOf('reading')
  const formats = (encoding ? [encoding] : ['terrain-rgb', 'terrarium']) as Format[]
  for (const format of formats) {
    const map = await readHeightmap(bytes, { ...options, format })
    if (rangeOf(map).every((metres) => metres > -12_000 && metres < 9000)) return [map, format]
  }
  throw new Error(`read as ${formats.join(' or ')}, its colours are no heights on Earth`)
}

async function readMap(file: File, options: ReadOptions): Promise<[Heightmap, Format]> {
  const bytes = await file.arrayBuffer()
  const { width, byteOrder } = valuesOf('reading')
  const format = RAW_FORMATS[file.name.toLowerCase().replace(/.*\./, '')]
  if (format) {
    const layout = { width: Number(width) || undefined, byteOrder: (byteOrder || undefined) as 'little' | 'big' }
    return [await readHeightmap(bytes, { ...options, ...layout, format }), format]
  }
  try {
    return [await readHeightmap(bytes, options), 'png']
  } catch (error) {
    if (!(error instanceof TerrainError && error.path === 'format')) throw error
    if ((await file.slice(1, 4).text()) === 'PNG') return readColours(bytes, options)
    throw new Error('use a PNG, a saved terrain, or a file that ends in .r16, .raw, .r32 or .hgt')
  }
}

function guessCells(map: Heightmap, format: Format, name: string): [x: number, z: number] {
  if (format === 'hgt') {
    // A tile is one degree square, and is named after its south-west corner.
    const [, side = 'N', degrees = 0] = /([NS])(\d\d)[EW]\d{3}/.exec(name.toUpperCase()) ?? []
    const latitude = (side === 'N' ? 1 : -1) * Number(degrees) + 0.5
    const cell = METRES_A_DEGREE / (map.height - 1)
    return [cell * Math.cos((latitude * Math.PI) / 180), cell]
  }
  const cell = format?.startsWith('terra') ? 60 : Math.max(1, Math.round(2048 / Math.max(map.width, map.height)))
  return [cell, cell]
}

function scalingOf(map: Heightmap, format: Format, name: string): Scaling {
  const { cellSize, relief } = valuesOf('reading')
  const [low, high, cell] = EXPORTED_NAME.exec(name)?.slice(1).map(Number) ?? []
  if (cell && !cellSize && !relief)
    return { cells: [cell, cell], scale: (high - low) / 65535, base: low, seaLevel: null }
  const cells: Scaling['cells'] = cellSize ? [Number(cellSize), Number(cellSize)] : guessCells(map, format, name)
  const [min, max] = rangeOf(map)
  if (min > max) throw new Error('it has no data')
  // Floats from 0 to 1 have no unit either.
  const isInMetres = format !== 'png' && format !== 'raw16' && !(format === 'raw32' && max - min <= 1)
  if (isInMetres && !relief)
    return { cells, scale: 1, base: 0, seaLevel: min <= 0 && format === 'hgt' ? SRTM_SEA_LEVEL : null }
  const scale = (Number(relief) || 0.12 * Math.max(map.width * cells[0], map.height * cells[1])) / (max - min || 1)
  return { cells, scale, base: -min * scale, seaLevel: null }
}

/** Adds the terrain in a heightmap or a save to the world, and describes it. If it fails, the world is as it was. */
export async function openFile(
  world: World,
  file: File,
  onProgress: (share: number) => void,
): Promise<{ terrain: number; about: string }> {
  if ((await file.slice(0, 8).text()) === 'TRIPLANR')
    return { terrain: await loadTerrain(world, await file.arrayBuffer()), about: 'a saved terrain' }

  const [map, format] = await readMap(file, { onProgress })
  const scaling = scalingOf(map, format, file.name)
  const [across, down] = scaling.cells.map((metres) => Number(metres.toPrecision(3)))
  const [low, high] = rangeOf(map).map((value) => Math.round(scaling.base + scaling.scale * value))
  return {
    terrain: addTerrain(world, worldAround(map, scaling)),
    about: `${format}, ${map.width} × ${map.height} samples, cells of ${across} × ${down} m, from ${low} to ${high} m high`,
  }
}
