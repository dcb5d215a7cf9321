import { createWorld } from 'bitecs'
import {
  addEnvironment,
  addTerrain,
  addViewer,
  createRenderSystem,
  Environment,
  heightAt,
  parseConfig,
  type RenderSettings,
  Terrain,
  TerrainSystem,
  Viewer,
} from 'triplanar-terrain'
import * as presets from 'triplanar-terrain/presets'
import { Pane } from 'tweakpane'
import { paintBiomeMap } from './playground/biome-map.ts'
import type { Data } from './playground/controls-for.ts'
import { addConfig, type Editor, optionsOf } from './playground/panel.ts'
import { Controls } from './shared/controls.ts'
import { canvas, everyFrame, say } from './shared/page.ts'

const HINT = 'Drag to look · WASD to fly · Drop an image or a JSON config here'
const DEBUG_VIEWS = ['none', 'albedo', 'normals', 'layers', 'biomes', 'projections', 'levels', 'wireframe']
const query = new URLSearchParams(location.search)

const world = createWorld()
const terrain = addTerrain(world, {}, { onError: (error) => say(error.message) })
const environment = addEnvironment(world)
const viewer = addViewer(world)
const render = createRenderSystem(world, { canvas })
const controls = new Controls(canvas)
const view = { preset: 'alpine', quality: query.get('quality') ?? 'medium', debug: query.get('debug') ?? 'none' }
const position = [0, 0, 0]
let pane: Pane | undefined
let map: Generator<void> | undefined

const editor: Editor = {
  config: {},
  environment: {},
  opened: new Set(),
  restructure(change) {
    attempt(() => {
      change()
      apply()
    })
    // The components have defaults filled in, and the last good values if that change was refused.
    editor.config = structuredClone(Terrain.read(world, terrain)) as unknown as Data
    editor.environment = structuredClone(Environment.read(world, environment))
    // Tweakpane is still handling the click or the choice that led here.
    queueMicrotask(buildPanel)
  },
}

function attempt(action: () => void): void {
  try {
    action()
    say(HINT)
  } catch (error) {
    say((error as Error).message)
  }
}

function apply(): void {
  render.configure({ quality: view.quality, debug: view.debug === 'none' ? null : view.debug } as RenderSettings)
  Terrain.write(world, terrain, editor.config)
  Environment.write(world, environment, editor.environment)
  map = paintBiomeMap(document.querySelector('figure') as HTMLElement, world, terrain, position)
}

function load(json: string, light = JSON.stringify(editor.environment)): void {
  editor.restructure(() => Object.assign(editor, { config: parseConfig(json), environment: JSON.parse(light) }))
  position[1] = Math.max(heightAt(world, terrain, position[0], position[2]), 0) + 350
}

const exported = (indent = 0): string => JSON.stringify(Terrain.read(world, terrain), null, indent)

function download(): void {
  const href = URL.createObjectURL(new Blob([exported(2)], { type: 'application/json' }))
  Object.assign(document.createElement('a'), { href, download: 'terrain.json' }).click()
  URL.revokeObjectURL(href)
}

function share(): void {
  location.hash = new URLSearchParams({
    config: exported(),
    environment: JSON.stringify(editor.environment),
  }).toString()
  say('The address of this page now opens this world')
}

/** An image becomes a texture, as a data URL so that it is exported too, and a layer that shows it. */
async function openFile(file: File): Promise<void> {
  if (!file.type.startsWith('image/')) return load(await file.text())
  const reader = new FileReader()
  reader.readAsDataURL(file)
  reader.onload = () =>
    editor.restructure(() => {
      const { config } = editor
      config.textures = { ...(config.textures as Data), [file.name]: { albedo: reader.result, detile: true } }
      const owners = [config, ...(config.biomes as Data[])]
      for (const { layers } of owners)
        (layers as Data[] | undefined)?.splice(1, 0, { texture: file.name, patches: { size: 200 } })
    })
}

function buildPanel(): void {
  pane?.dispose()
  pane = new Pane({ title: 'Playground', container: document.querySelector('aside') as HTMLElement })
  pane.addBinding(view, 'preset', { options: optionsOf(Object.keys(presets)) }).on('change', ({ value }) => {
    load(JSON.stringify({ ...Reflect.get(presets, value), seed: editor.config.seed }))
  })
  pane.addBinding(view, 'quality', { options: optionsOf(['low', 'medium', 'high']) })
  pane.addBinding(view, 'debug', { options: optionsOf(DEBUG_VIEWS) })
  addConfig(pane, editor)
  pane.addButton({ title: 'Import JSON or an image' }).on('click', () => picker.click())
  pane.addButton({ title: 'Export JSON' }).on('click', download)
  pane.addButton({ title: 'Share by URL' }).on('click', share)
  pane.on('change', () => attempt(apply))
}

const picker = document.querySelector('input[type=file]') as HTMLInputElement
picker.addEventListener('change', () => {
  for (const file of picker.files ?? []) openFile(file)
  picker.value = ''
})
addEventListener('dragover', (event) => event.preventDefault())
addEventListener('drop', (event) => {
  event.preventDefault()
  for (const file of event.dataTransfer?.files ?? []) openFile(file)
})

const shared = new URLSearchParams(location.hash.slice(1))
load(shared.get('config') ?? JSON.stringify({ ...presets.alpine, seed: 3 }), shared.get('environment') ?? '{}')

everyFrame((step) => {
  position[1] = Math.max(position[1], heightAt(world, terrain, position[0], position[2]) + 1.7)
  Viewer.write(world, viewer, controls.move(position, 150 * step))
  render(TerrainSystem(world))
  map?.next()
})
