import type { World } from 'bitecs'
import { surfaceAt, Terrain } from 'triplanar-terrain'

const SIDE = 64
const colorOf = (index: number): string => `hsl(${(index * 137.5 + 100) % 360} 55% 55%)`

/** Paints the biomes around a place, a row for each step, so that the caller can spread the work over frames. */
export function* paintBiomeMap(
  figure: HTMLElement,
  world: World,
  terrain: number,
  [x, , z]: number[],
): Generator<void> {
  const { biomes, biomeSize } = Terrain.read(world, terrain)
  const names: (string | null)[] = biomes.map(({ name }) => name)
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE })
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  const legend = names.map((name, i) =>
    Object.assign(document.createElement('div'), { textContent: name, style: `color: ${colorOf(i)}` }),
  )
  figure.replaceChildren(canvas, ...legend)
  figure.hidden = names.length === 0

  const step = (6 * biomeSize) / SIDE
  for (let j = 0; j < SIDE && names.length > 0; j++) {
    for (let i = 0; i < SIDE; i++) {
      const { biome } = surfaceAt(world, terrain, x + (i - SIDE / 2) * step, z + (j - SIDE / 2) * step)
      context.fillStyle = i === SIDE / 2 && j === SIDE / 2 ? 'white' : colorOf(names.indexOf(biome))
      context.fillRect(i, j, 1, 1)
    }
    yield
  }
}
