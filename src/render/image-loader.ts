import { TerrainError } from '../config/errors.ts'
import type { ImageInput, Pixels } from '../config/textures.ts'

export type Image = TexImageSource | Pixels

async function fetchImage(url: string, signal: AbortSignal): Promise<ImageBitmap> {
  const response = await fetch(url, { signal })
  if (!response.ok) throw new Error(`HTTP ${response.status}`)
  // Alpha holds data, and a normal map may wrongly claim a colour space.
  return createImageBitmap(await response.blob(), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' })
}

export function imageError(name: string, source: ImageInput, cause: unknown): TerrainError {
  const url = typeof source === 'string' ? source : 'src' in source ? source.src : 'the given image'
  return new TerrainError(`texture "${name}" could not use ${url.slice(0, 300)}: ${(cause as Error).message}`, {
    cause,
  })
}

interface Load {
  /** `undefined` while loading, `null` after a failure. */
  image: Image | null | undefined
  abort: AbortController
}

/** Decoded images, kept for as long as a config names them, so that a lost context fetches nothing again. */
export class ImageLoader {
  readonly #loads = new Map<ImageInput, Load>()

  constructor(readonly reporter: () => { onError(error: Error): void }) {}

  /** After the frame, as the handler may remove the terrain. */
  onError(error: Error): void {
    queueMicrotask(() => this.reporter().onError(error))
  }

  /** The image, `undefined` while it loads, or `null` if it failed. `name` is the texture that an error blames. */
  get(name: string, source: ImageInput): Image | null | undefined {
    const known = this.#loads.get(source)
    if (known) return known.image
    const load: Load = { image: undefined, abort: new AbortController() }
    this.#loads.set(source, load)
    if (typeof source === 'string') this.#await(name, source, load, fetchImage(source, load.abort.signal))
    else if ('complete' in source && !source.complete)
      this.#await(
        name,
        source,
        load,
        source.decode().then(() => source),
      )
    else load.image = source
    return load.image
  }

  async #await(name: string, source: ImageInput, load: Load, image: Promise<Image>): Promise<void> {
    try {
      load.image = await image
    } catch (cause) {
      load.image = null
      if (!load.abort.signal.aborted) this.onError(imageError(name, source, cause))
    }
  }

  keepOnly(sources: readonly ImageInput[]): void {
    for (const [source, { image, abort }] of this.#loads) {
      if (sources.includes(source)) continue
      abort.abort()
      if (typeof source === 'string') (image as ImageBitmap | undefined)?.close()
      this.#loads.delete(source)
    }
  }
}
