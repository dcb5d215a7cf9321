import { createWorld, removeEntity } from 'bitecs'
import {
  addEnvironment,
  addTerrain,
  createRenderSystem,
  loadTerrain,
  redoBrush,
  saveTerrain,
  Terrain,
  TerrainSystem,
  undoBrush,
} from 'triplanar-terrain'
import { Brush } from './sculpt/brush.ts'
import { Camera } from './sculpt/camera.ts'
import { downloadPng, downloadSave } from './sculpt/downloads.ts'
import { openFile } from './sculpt/open-file.ts'
import { byId, listLayers } from './sculpt/panel.ts'
import { keep, readKept } from './sculpt/storage.ts'
import { hills } from './sculpt/worlds.ts'
import { canvas, everyFrame, say } from './shared/page.ts'

/** Runs `action`, and shows its failure as text. */
async function attempt<T>(what: string, action: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await action()
  } catch (error) {
    say(`Could not ${what}: ${(error as Error).message}`)
  }
}

const world = createWorld()
// The sea of a surveyed map has no depth, so it must be murky to look like water.
addEnvironment(world, { sea: { clarity: 0.2 } })
say('Drop a heightmap here (PNG, Terrain-RGB, Terrarium, .r16, .r32, .hgt) or a saved terrain. It replaces this one.')
const kept = await attempt('bring your work back', async () => {
  const bytes = await readKept()
  return bytes && loadTerrain(world, bytes)
})
let terrain = kept ?? addTerrain(world, hills)

let hasWork = kept !== undefined

function keepWork(): Promise<void> {
  hasWork = true
  return keep(() => saveTerrain(world, terrain))
}
const camera = new Camera(world)
// A click can be over before the next frame.
const brush = new Brush(world, camera.viewer, { press: () => sculpt(1 / 30), edited: keepWork })
const render = createRenderSystem(world, { canvas, surface: brush.surface })

function sculpt(seconds: number): void {
  attempt('sculpt', () => brush.update(terrain, seconds))
}

function introduce(): void {
  const config = Terrain.read(world, terrain)
  const layers = [config, ...config.biomes].flatMap(({ layers = [] }) => layers)
  listLayers([...new Set(layers.flatMap(({ name }) => name ?? []))])
  camera.frame(terrain)
}

function replaceWith(next: number): void {
  brush.release()
  removeEntity(world, terrain)
  terrain = next
  introduce()
  keepWork()
  hasWork = false
}

function open(file?: File): void {
  if (!file) return
  attempt(`open ${file.name}`, async () => {
    const opened = await openFile(world, file, (share) => say(`Reading ${file.name}… ${Math.round(100 * share)}%`))
    if (hasWork && !confirm(`Discard this terrain for ${file.name}?`)) {
      removeEntity(world, opened.terrain)
      say('')
      return
    }
    replaceWith(opened.terrain)
    say(`${file.name}: ${opened.about}`)
  })
}

function travel(step: typeof undoBrush): void {
  brush.release()
  if (step(world, terrain)) keepWork()
  else say(`Nothing to ${step === undoBrush ? 'undo' : 'redo'}`)
}

const chooser = byId<HTMLInputElement>('file')
const buttons = {
  undo: () => travel(undoBrush),
  redo: () => travel(redoBrush),
  new: () => confirm('Discard this terrain and start again?') && replaceWith(addTerrain(world, hills)),
  open: () => chooser.click(),
  save: () => attempt('save', () => downloadSave(world, terrain)),
  png: () => attempt('export', () => downloadPng(world, terrain, camera.position)),
}
for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener('click', action)

chooser.addEventListener('change', () => {
  open(chooser.files?.[0])
  chooser.value = ''
})
addEventListener('dragover', (event) => event.preventDefault())
addEventListener('drop', (event) => {
  event.preventDefault()
  open(event.dataTransfer?.files[0])
})
addEventListener('keydown', (event) => {
  const isTyping = document.activeElement?.matches('[type=number]')
  if (isTyping || !(event.ctrlKey || event.metaKey) || !/^[yz]$/i.test(event.key)) return
  event.preventDefault()
  travel(event.shiftKey || /y/i.test(event.key) ? redoBrush : undoBrush)
})

introduce()
attempt('bring the camera back', () => camera.resume(kept !== undefined))
everyFrame((seconds) => {
  camera.update(terrain, seconds)
  sculpt(seconds)
  render(TerrainSystem(world))
})
