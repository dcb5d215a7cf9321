import type { FolderApi } from 'tweakpane'
import { addControls, type Data, lazyFolder } from './controls-for.ts'

export interface Editor {
  /** Plain, mutable copies of the components' values. */
  config: Data
  environment: Data
  /** Folders that are open, by path. */
  opened: Set<string>
  /** Applies a change of structure, and builds the panel again. */
  restructure(change: () => void): void
}

const BUILT_IN = ['grass', 'rock', 'snow', 'sand', 'dirt', 'gravel', 'sandstone', 'ice', 'basalt']
const RULES: Record<string, Data> = {
  slope: { min: 30, max: 180 },
  altitude: { min: 500, max: 9000 },
  curvature: { min: 5, max: 360 },
  patches: {},
}
const MODELS = ['pine', 'oak', 'palm', 'cactus', 'boulder', 'bush', 'grass']
const SHAPES = ['fbm', 'ridged', 'billow', 'dunes']
const MODIFIERS = ['erode', 'warp', 'terrace']

export const optionsOf = (names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, name]))

function addAction(folder: FolderApi, editor: Editor, title: string, change: () => unknown): void {
  folder.addButton({ title }).on('click', () => editor.restructure(change))
}

/** A folder for each item, with buttons to move and remove it, and one to add another. */
function addList(
  parent: FolderApi,
  editor: Editor,
  items: Data[],
  create: () => Data,
  fill: (folder: FolderApi, item: Data) => void,
): void {
  for (const [i, item] of items.entries()) {
    lazyFolder(parent, String(item.name), editor.opened, (folder) => {
      fill(folder, item)
      if (i > 0) addAction(folder, editor, 'Move up', () => items.splice(i - 1, 0, ...items.splice(i, 1)))
      addAction(folder, editor, 'Remove', () => items.splice(i, 1))
    })
  }
  addAction(parent, editor, 'Add', () => items.push(create()))
}

function addLayers(parent: FolderApi, editor: Editor, layers: Data[]): void {
  const textures = optionsOf([...BUILT_IN, ...Object.keys(editor.config.textures as Data)])
  const create = (): Data => ({ name: `layer ${layers.length + 1}`, texture: 'dirt', patches: {} })
  addList(parent, editor, layers, create, (folder, layer) => {
    layer.color ??= '#ffffff'
    if (layer.texture) folder.addBinding(layer, 'texture', { options: textures })
    addControls(folder, layer, editor.opened, ['name', 'color', 'scale', 'roughness', ...Object.keys(RULES)])
    if (!layer.scale) addAction(folder, editor, 'Own scale', () => Object.assign(layer, { scale: 0.25 }))
    for (const [rule, initial] of Object.entries(RULES)) {
      addAction(folder, editor, `${layer[rule] ? 'Remove' : 'Add'} ${rule}`, () =>
        Object.assign(layer, { [rule]: layer[rule] ? undefined : initial }),
      )
    }
  })
}

function addShape(folder: FolderApi, editor: Editor, owner: Data): void {
  addControls(folder, owner, editor.opened, ['shape'])
  for (const type of MODIFIERS)
    addAction(folder, editor, `Apply ${type}`, () => Object.assign(owner, { shape: { type, shape: owner.shape } }))
  for (const type of SHAPES)
    addAction(folder, editor, `Start from ${type}`, () => Object.assign(owner, { shape: { type } }))
}

/** The shape, layers and scatter of a terrain or a biome. A biome inherits what it lacks. */
function addLand(parent: FolderApi, editor: Editor, owner: Data): void {
  const sections: Record<string, (folder: FolderApi) => void> = {
    shape: (folder) => addShape(folder, editor, owner),
    layers: (folder) => addLayers(folder, editor, owner.layers as Data[]),
    scatter: (folder) =>
      addList(
        folder,
        editor,
        owner.scatter as Data[],
        () => ({ model: 'pine' }),
        (inner, rule) => {
          inner.addBinding(rule, 'model', {
            options: optionsOf([...MODELS, ...Object.keys(editor.config.models as Data)]),
          })
          addControls(
            inner,
            rule,
            editor.opened,
            Object.keys(rule).filter((key) => key !== 'model'),
          )
        },
      ),
  }
  for (const [key, fill] of Object.entries(sections)) {
    if (owner[key] !== undefined) lazyFolder(parent, key, editor.opened, fill)
    else
      addAction(parent, editor, `Own ${key}`, () =>
        Object.assign(owner, { [key]: structuredClone(editor.config[key]) }),
      )
  }
}

export function addConfig(pane: FolderApi, editor: Editor): void {
  const { config, opened } = editor
  config.biomeBlend ??= (config.biomeSize as number) / 8
  addControls(pane, config, opened, ['seed', 'cellSize', 'viewDistance', 'seaLevel', 'heightBlend', 'triplanar'])
  const hasSea = config.seaLevel !== null
  addAction(pane, editor, hasSea ? 'Remove the sea' : 'Add a sea', () =>
    Object.assign(config, { seaLevel: hasSea ? null : 200 }),
  )
  addLand(pane, editor, config)
  lazyFolder(pane, 'biomes', opened, (folder) => {
    const biomes = config.biomes as Data[]
    const create = (): Data => ({
      name: `biome ${biomes.length + 1}`,
      climate: { temperature: Math.random(), moisture: Math.random() },
    })
    addControls(folder, config, opened, ['biomeSize', 'biomeBlend'])
    addList(folder, editor, biomes, create, (inner, biome) => {
      addControls(inner, biome, opened, ['name', 'climate', 'triplanar'])
      addLand(inner, editor, biome)
    })
  })
  lazyFolder(pane, 'environment', opened, (folder) => addControls(folder, editor.environment, opened))
}
