import type { World } from 'bitecs'
import { saveTerrain, Terrain } from 'triplanar-terrain'
import { exportHeightmap } from 'triplanar-terrain/heightmap'
import { say } from '../shared/page.ts'
import { mapSizeOf } from './worlds.ts'

const PNG_CELLS = 2048

function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

export async function downloadSave(world: World, terrain: number): Promise<void> {
  download('sculpt.terrain', await saveTerrain(world, terrain))
  say('Downloaded sculpt.terrain. Drop it here to go on with it.')
}

/** The whole map, or on endless ground a square around `position`. A PNG has no scale, so its name gives it. */
export async function downloadPng(world: World, terrain: number, position: readonly number[]): Promise<void> {
  const config = Terrain.read(world, terrain)
  const side = PNG_CELLS * config.cellSize
  const corner = (metres: number): number => Math.round(metres / config.cellSize) * config.cellSize - side / 2
  const around = { x: corner(position[0]), z: corner(position[2]), width: side, depth: side }
  const { x, z, width, depth } = mapSizeOf(config) ?? around
  const { bytes, range, cellSize } = await exportHeightmap(world, terrain, {
    min: [x, z],
    max: [x + width, z + depth],
    cellSize: Math.max(width, depth) / PNG_CELLS,
    onProgress: (share) => say(`Exporting… ${Math.round(100 * share)}%`),
  })
  const [low, high, cell] = [...range, cellSize].map((metres) => Number(metres.toFixed(3)))
  download(`heights_${low}_to_${high}m_cell_${cell}m.png`, bytes)
  say(`Downloaded a 16-bit PNG: black is ${low} m, white is ${high} m, and pixels are ${cell} m apart.`)
}
