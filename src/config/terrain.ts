import * as v from 'valibot'
import { caves } from './caves.ts'
import { defaultLayers, defaultShape } from './default-world.ts'
import { oneOf, refuse } from './errors.ts'
import {
  callback,
  type Frozen,
  flag,
  fraction,
  height,
  integer,
  list,
  name,
  number,
  object,
  seed,
  text,
} from './fields.ts'
import { MAX_BIOMES } from './limits.ts'
import { type Layer, type LayerLists, layers, partialTriplanar, triplanar } from './material.ts'
import { BUILT_IN_MODELS, instancesOf, MAX_INSTANCES_IN_ALL, models, scatter } from './scatter.ts'
import { shape } from './shape.ts'
import { BUILT_IN_TEXTURES, MAX_TEXTURES, textures } from './textures.ts'
import { sameData, validate, validatePatch } from './validate.ts'

const biome = object({
  name,
  climate: v.optional(object({ temperature: v.optional(fraction, 0.5), moisture: v.optional(fraction, 0.5) }), {}),
  shape: v.optional(shape),
  triplanar: v.optional(partialTriplanar),
  layers: v.optional(layers),
  scatter: v.optional(scatter),
  caves: v.optional(caves),
})

export const terrainSchema = object({
  $schema: v.optional(text(2000, 'a URL')),
  seed: v.optional(seed, 0),
  cellSize: v.optional(number(0.01, 1000), 1),
  viewDistance: v.optional(number(1, 1e6), 16000),
  shape: v.optional(shape, defaultShape),
  seaLevel: v.optional(v.nullable(height), null),
  triplanar: v.optional(triplanar, {}),
  textures: v.optional(textures, {}),
  layers: v.optional(layers, defaultLayers),
  /** How strongly the height maps of textures decide where two layers meet. */
  heightBlend: v.optional(fraction, 0.6),
  scatter: v.optional(scatter, []),
  models: v.optional(models, {}),
  caves: v.optional(caves, null),
  biomes: v.optional(list(biome, 0, MAX_BIOMES), []),
  biomeSize: v.optional(number(10, 1e6), 6000),
  biomeBlend: v.optional(number(1, 1e6)),
  climate: v.optional(object({ temperature: v.optional(shape), moisture: v.optional(shape) }), {}),
  biomeAt: v.optional(v.nullable(callback<(x: number, z: number) => string>('(x, z) => biome name')), null),
})

export interface TerrainInput extends Frozen<v.InferInput<typeof terrainSchema>> {}
export interface TerrainConfig extends Frozen<v.InferOutput<typeof terrainSchema>> {}
export type Biome = TerrainConfig['biomes'][number]
export type BiomeInput = Frozen<v.InferInput<typeof biome>>

const terrainOptions = object({
  /** 0 generates on the calling thread. By default, one fewer than the machine's cores, up to 4. */
  workers: v.optional(integer(0, 32)),
  /** Milliseconds of generation in one `TerrainSystem` call, where the calling thread does it. */
  timeBudget: v.optional(number(0, 1e6), 4),
  /** `false` streams no scatter, for a program that draws none. `scatterIn` works either way. */
  scatter: v.optional(flag, true),
  onError: v.optional(
    callback<(error: Error) => void>('(error) => void'),
    () => (error: Error) => console.error(error),
  ),
})

export type TerrainOptions = v.InferInput<typeof terrainOptions>
export type MachineOptions = v.InferOutput<typeof terrainOptions>

export const machineOptions = (options: unknown = {}): MachineOptions =>
  validate(terrainOptions, options, 'the options')

/** `viewDistance` over `cellSize`: past it, vertex indices outgrow a float32. */
const MAX_CELLS_IN_VIEW = 2 ** 21

export function layerListsOf(config: TerrainConfig): LayerLists {
  const own = config.biomes.flatMap((biome) => (biome.layers ? [[biome.name, biome.layers] as const] : []))
  return { layers: config.layers, biomes: Object.fromEntries(own) }
}

export const allLayersOf = (config: TerrainConfig): Layer[] =>
  [config, ...config.biomes].flatMap(({ layers = [] }) => layers)

/** Refuses lists that name a biome which `config` lacks. */
export function checkBiomeNames(lists: Partial<LayerLists>, config: TerrainConfig): void {
  const known = config.biomes.map((biome) => biome.name)
  for (const key of Object.keys(lists.biomes ?? {})) {
    if (!known.includes(key)) refuse('a key of biomes', key, known.length ? oneOf(known) : 'this terrain has no biomes')
  }
}

/** The textures that a terrain draws with, given the lists that its chunks override. Refuses unknown or too many. */
export function texturesInUse(
  config: Pick<TerrainConfig, 'textures' | 'layers' | 'biomes'>,
  overrides: Iterable<Partial<LayerLists>> = [],
  painted: readonly Layer[] = [],
): string[] {
  const known = new Set<string>([...BUILT_IN_TEXTURES, ...Object.keys(config.textures)])
  const used = new Set<string>()
  const add = (path: string, layers: readonly Layer[] = []): void => {
    for (const [i, { texture }] of layers.entries()) {
      if (texture === undefined) continue
      if (!known.has(texture)) refuse(`${path}[${i}].texture`, texture, `add it to textures, or ${oneOf(known)}`)
      used.add(texture)
      if (used.size > MAX_TEXTURES) refuse(`${path}[${i}].texture`, texture, `use at most ${MAX_TEXTURES} textures`)
    }
  }
  // Where every biome has layers of its own, the terrain's are never drawn and must still be valid.
  add('layers', config.layers)
  if (config.biomes.length > 0 && config.biomes.every((biome) => biome.layers)) used.clear()
  add('a painted layer', painted)
  for (const [i, biome] of config.biomes.entries()) add(`biomes[${i}].layers`, biome.layers)
  for (const lists of overrides) {
    add("a chunk's layers", lists.layers)
    for (const [key, layers] of Object.entries(lists.biomes ?? {})) add(`a chunk's biomes.${key}`, layers)
  }
  return [...used]
}

/** A layer that goes later just has no weight, so layers are checked only where the rules themselves are written. */
function checkScatter(config: TerrainConfig, areRulesNew: boolean): void {
  const known = [...Object.keys(BUILT_IN_MODELS), ...Object.keys(config.models)]
  const heirs = config.biomes.filter((biome) => !biome.scatter)
  const owners = [
    { path: '', rules: config.scatter, layers: [config, ...heirs].flatMap(({ layers = [] }) => layers) },
    ...config.biomes.map(({ scatter = [], layers = config.layers }, i) => ({
      path: `biomes[${i}].`,
      rules: scatter,
      layers,
    })),
  ]
  const instances = owners.flatMap(({ rules }) => rules).reduce((sum, rule) => sum + instancesOf(rule), 0)
  if (instances > MAX_INSTANCES_IN_ALL)
    refuse(
      'the number of instances in reach of all scatter rules',
      Math.round(instances),
      `use at most ${MAX_INSTANCES_IN_ALL}`,
    )
  for (const { path, rules, layers } of owners) {
    const names = new Set(layers.map(({ name }) => name))
    for (const [i, { model, layer }] of rules.entries()) {
      if (!known.includes(model)) refuse(`${path}scatter[${i}].model`, model, `add it to models, or ${oneOf(known)}`)
      if (areRulesNew && layer !== undefined && !names.has(layer))
        refuse(`${path}scatter[${i}].layer`, layer, oneOf(names))
    }
  }
}

const rulesOf = (config?: TerrainConfig): unknown[] => [
  config?.scatter,
  ...(config?.biomes ?? []).map((biome) => biome.scatter),
]

/** `current` with the top-level keys of `patch` replaced. Scatter that `isRestored` may name layers that have gone. */
export function patchConfig(current: TerrainConfig | undefined, patch: unknown, isRestored = false): TerrainConfig {
  const config: TerrainConfig = validatePatch(terrainSchema, current, patch, 'the config')
  for (const [i, { name }] of config.biomes.entries()) {
    const first = config.biomes.findIndex((other) => other.name === name)
    if (first < i) refuse(`biomes[${i}].name`, name, `biomes[${first}] has that name, so choose another`)
  }
  const farthest = config.cellSize * MAX_CELLS_IN_VIEW
  if (config.viewDistance > farthest)
    refuse('viewDistance', config.viewDistance, `use at most ${farthest}, or larger cells`)
  texturesInUse(config)
  checkScatter(config, !isRestored && (current === undefined || !sameData(rulesOf(config), rulesOf(current))))
  return config
}
