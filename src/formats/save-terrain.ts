import type { EntityId, World } from 'bitecs'
import * as v from 'valibot'
import { texturesOf } from '../components/material-source.ts'
import { keyOf } from '../components/overrides.ts'
import { spawnTerrain, terrainStore } from '../components/terrain.ts'
import { createRecord } from '../components/terrain-record.ts'
import { oneOf, refuse, TerrainError } from '../config/errors.ts'
import { integer, list, name, object } from '../config/fields.ts'
import { HEIGHT_LIMIT, MAX_BRICKS, MAX_EDITED_SHEETS } from '../config/limits.ts'
import { partialTriplanar, slopeLayer } from '../config/material.ts'
import { machineOptions, patchConfig, type TerrainOptions } from '../config/terrain.ts'
import { freeze, namedKeys, pathText } from '../config/validate.ts'
import { SHEET_SAMPLES } from '../edits/edit-layer.ts'
import { editsOf } from '../edits/terrain-edits.ts'
import { squareKey } from '../land/grid.ts'
import { PAINT_CHANNELS } from '../land/overlay.ts'
import { BRICK_NODES, BRICK_SIDE } from '../land/volume/brick.ts'
import { asBytes, type Bytes } from './bytes.ts'
import { damaged, seal, unseal } from './save-container.ts'
import { fillPlace, readPayload, writePayload } from './save-payload.ts'

const index = integer(-(2 ** 26), 2 ** 26)
const bytesOf = (length: number) =>
  v.optional(
    v.pipe(
      v.instance(Uint8Array),
      v.check((array) => array.length === length),
    ),
  )
const lift = v.pipe(
  v.instance(Float32Array),
  v.check((array) => array.length === SHEET_SAMPLES && array.every((metres) => Math.abs(metres) <= HEIGHT_LIMIT)),
)

const corner = v.pipe(integer(-(2 ** 31), 2 ** 31), v.multipleOf(BRICK_SIDE))
const limits = v.pipe(
  v.instance(Int8Array),
  v.check((array) => array.length === 2 * BRICK_NODES),
)
const brick = object({ x: corner, y: v.pipe(corner, v.minValue(-(2 ** 28)), v.maxValue(2 ** 28)), z: corner, limits })

const savedSchema = object({
  config: v.unknown(),
  overrides: v.array(
    object({ level: integer(0, 31), x: index, z: index, triplanar: partialTriplanar, lists: slopeLayer }),
  ),
  paintNames: list(name, 0, PAINT_CHANNELS),
  sheets: list(
    object({
      x: index,
      z: index,
      lift: v.optional(lift),
      paint: bytesOf(SHEET_SAMPLES * PAINT_CHANNELS),
      cleared: bytesOf(SHEET_SAMPLES),
      bricks: v.optional(list(brick, 1, MAX_BRICKS)),
    }),
    0,
    MAX_EDITED_SHEETS,
  ),
})

/** The terrain as it is at the call: its whole config, heightmaps, chunk overrides and edits. Not its undo history. */
export async function saveTerrain(world: World, terrain: EntityId): Promise<Uint8Array> {
  const record = terrainStore(world).get(terrain)
  const { paintNames, sheets } = editsOf(record).layer
  const config = { ...record.config, biomeBlend: record.land.recipe.biomeBlend }
  return seal(
    writePayload({ config, overrides: [...record.overrides.values()], paintNames, sheets: [...sheets.values()] }),
  )
}

export interface LoadOptions extends TerrainOptions {
  /** What the file could not hold, by its path in the config, such as `'biomes[0].shape'`. */
  provide?: Record<string, unknown>
}

function fillMissing({ data, missing }: ReturnType<typeof readPayload>, provide: Record<string, unknown>): void {
  const wanted = new Map(missing.map(({ path, kind }) => [pathText(path.slice(1)), { path, kind }]))
  const stray = Object.keys(provide).find((key) => !wanted.has(key))
  if (stray) refuse('a key of provide', stray, wanted.size > 0 ? oneOf(wanted.keys()) : 'this file needs nothing')
  const absent = [...wanted].filter(([key]) => !Object.hasOwn(provide, key))
  if (absent.length > 0) {
    const needs = absent.map(([key, { kind }]) => `${JSON.stringify(key)}: ${kind}`).join(', ')
    throw new TerrainError(`the saved terrain needs what could not be saved; load it with { provide: { ${needs} } }`, {
      path: absent[0][0],
    })
  }
  for (const [key, { path }] of wanted) fillPlace(data, path, provide[key])
}

/** Adds a saved terrain to a world. If it fails, the world is as it was. */
export async function loadTerrain(world: World, bytes: Bytes, options: LoadOptions = {}): Promise<EntityId> {
  const { provide = {}, ...rest } = namedKeys(options, 'the options')
  const machine = machineOptions(rest)
  const payload = readPayload(await unseal(asBytes(bytes)))
  fillMissing(payload, namedKeys(provide, 'provide'))

  const parsed = v.safeParse(savedSchema, payload.data, { abortEarly: true })
  if (!parsed.success) throw damaged(`${v.getDotPath(parsed.issues[0]) ?? 'it'} is not valid`)
  const { config, overrides, paintNames, sheets } = parsed.output

  const record = createRecord(patchConfig(undefined, config, true), machine)
  for (const override of freeze(overrides)) {
    record.overrides.set(keyOf(override), override)
    record.overrideLevel = Math.max(record.overrideLevel, override.level)
  }
  const edits = editsOf(record)
  edits.layer.paintNames = paintNames
  edits.swap({ sheets: new Map(sheets.map((sheet) => [squareKey(sheet.x, sheet.z), sheet])), grids: [] })
  texturesOf(record)
  return spawnTerrain(world, record)
}
