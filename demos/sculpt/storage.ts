import { byId } from './panel.ts'

const CACHE = 'triplanar-terrain sculpt'
const KEY = 'sculpt.terrain'

let next: (() => Promise<Uint8Array>) | null = null
let isWriting = false

export const readKept = async (): Promise<ArrayBuffer | undefined> =>
  (await (await caches.open(CACHE)).match(KEY))?.arrayBuffer()

/** Stores what `save` gives. Writes go one at a time, and of those that wait only the last is made. */
export async function keep(save: () => Promise<Uint8Array>): Promise<void> {
  next = save
  if (isWriting) return
  isWriting = true
  const note = byId('kept')
  note.textContent = 'Saving…'
  try {
    while (next) {
      const saving = next()
      next = null
      const bytes = (await saving) as Uint8Array<ArrayBuffer>
      await (await caches.open(CACHE)).put(KEY, new Response(bytes))
    }
    note.textContent = 'Saved in this browser'
  } catch (error) {
    note.textContent = `Not saved, so download your work: ${(error as Error).message}`
  }
  isWriting = false
}

addEventListener('beforeunload', (event) => isWriting && event.preventDefault())
