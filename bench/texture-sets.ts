import { createNoise4D } from 'simplex-noise'
import { createRandom } from '../src/land/random.ts'

export interface TextureSet {
  albedo: HTMLCanvasElement
  normal: HTMLCanvasElement
}

const SIZE = 1024
/** In the order of the scene's layers. The photographs are ambientCG's, which are not shipped. */
const SETS = [
  { photo: 'Grass001', color: [70, 100, 40] },
  { photo: 'Ground048', color: [110, 85, 60] },
  { photo: 'Rock051', color: [125, 120, 110] },
  { photo: 'Snow010A', color: [215, 220, 230] },
]

function canvasOf(draw: (context: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE })
  draw(canvas.getContext('2d') as CanvasRenderingContext2D)
  return canvas
}

/** Noise with about as much contrast at each scale as a photograph of ground. */
function noiseSets(): TextureSet[] {
  const noise = createNoise4D(createRandom(1))
  const circle = Array.from({ length: SIZE }, (_, i) => [
    Math.cos((2 * Math.PI * i) / SIZE),
    Math.sin((2 * Math.PI * i) / SIZE),
  ])
  const values = new Float32Array(SIZE * SIZE).map((_, at) => {
    const [[a, b], [c, d]] = [circle[at % SIZE], circle[Math.floor(at / SIZE)]]
    return [1, 4, 16].reduce((sum, radius) => sum + noise(a * radius, b * radius, c * radius, d * radius) / 3, 0)
  })
  const paint = (texel: (at: number) => number[]): HTMLCanvasElement =>
    canvasOf((context) => {
      const image = context.createImageData(SIZE, SIZE)
      for (let at = 0; at < values.length; at++) image.data.set([...texel(at), 255], 4 * at)
      context.putImageData(image, 0, 0)
    })
  const rise = (at: number, step: number): number => 128 + 400 * (values[at] - values[(at + step) % values.length])
  return SETS.map(({ color }) => ({
    albedo: paint((at) => color.map((channel) => channel + 60 * values[at])),
    normal: paint((at) => [rise(at, 1), rise(at, SIZE), 240]),
  }))
}

async function photo(url: string): Promise<HTMLCanvasElement> {
  const image = await createImageBitmap(await (await fetch(url)).blob())
  return canvasOf((context) => context.drawImage(image, 0, 0, SIZE, SIZE))
}

/** Four 1024² sets: the photographs in the folder that `?photos=` names, or else noise. */
export async function textureSets(): Promise<TextureSet[]> {
  const folder = new URLSearchParams(location.search).get('photos')
  if (!folder) return noiseSets()
  return Promise.all(
    SETS.map(async ({ photo: name }) => ({
      albedo: await photo(`${folder}/${name}_Color.jpg`),
      normal: await photo(`${folder}/${name}_NormalGL.jpg`),
    })),
  )
}
