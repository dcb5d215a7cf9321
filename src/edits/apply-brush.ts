import type { EntityId, World } from 'bitecs'
import { texturesOf } from '../components/material-source.ts'
import { terrainStore } from '../components/terrain.ts'
import { oneOf, refuse } from '../config/errors.ts'
import { MAX_BRICKS, MAX_EDITED_SHEETS } from '../config/limits.ts'
import { type Stroke, strokeSchema } from '../config/stroke.ts'
import { allLayersOf } from '../config/terrain.ts'
import { validate } from '../config/validate.ts'
import { type Grid, squareKey } from '../land/grid.ts'
import { PAINT_CHANNELS } from '../land/overlay.ts'
import { bakeSolid } from './carve.ts'
import { isBlank } from './edit-layer.ts'
import { editsOf, type TerrainEdits } from './terrain-edits.ts'
import { bakeStroke } from './tools.ts'

const MAX_RADIUS_CELLS = 512

/** The corners, as `[x, z]`, of the ground whose triangles an edit may have changed. */
export interface Touched {
  min: [x: number, z: number]
  max: [x: number, z: number]
}

function touchedBy(grids: readonly Grid[]): Touched {
  const touched: Touched = { min: [Infinity, Infinity], max: [-Infinity, -Infinity] }
  for (const { x, z, width, depth, spacing } of grids) {
    touched.min = [Math.min(touched.min[0], (x - 1) * spacing), Math.min(touched.min[1], (z - 1) * spacing)]
    touched.max = [Math.max(touched.max[0], (x + width) * spacing), Math.max(touched.max[1], (z + depth) * spacing)]
  }
  return touched
}

/** A channel that no paint uses, now or after any undo; or −1. */
function idleChannel({ layer, history }: TerrainEdits): number {
  const isUsed = new Uint8Array(PAINT_CHANNELS)
  for (const { sheets } of [layer, ...history.done]) {
    for (const sheet of sheets.values()) {
      const paint = sheet?.paint ?? []
      for (let i = 0; i < paint.length; i++) isUsed[i % PAINT_CHANNELS] |= paint[i]
    }
  }
  return isUsed.indexOf(0)
}

function paintNamesWith(edits: TerrainEdits, name: string): readonly string[] {
  const { config, overrides } = edits.terrain
  const names = edits.layer.paintNames
  const layers = allLayersOf(config)
  if (!layers.some((layer) => layer.name === name))
    refuse('layer', name, oneOf(new Set(layers.map((layer) => layer.name))))
  if (names.includes(name)) return names
  const channel = names.length < PAINT_CHANNELS ? names.length : idleChannel(edits)
  if (channel < 0)
    refuse('layer', name, `a terrain holds paint of ${PAINT_CHANNELS} layers, and has ${names.join(', ')}`)
  const next = names.toSpliced(channel, 1, name)
  texturesOf(edits.terrain, config, overrides.values(), next)
  return next
}

/**
 * Applies a stroke to loaded or unloaded ground. Queries see it at once, and all else after the next `TerrainSystem`.
 * With `merge`, it is undone together with the stroke before it.
 */
export function applyBrush(
  world: World,
  terrain: EntityId,
  stroke: Stroke,
  { merge = false }: { merge?: boolean } = {},
): Touched {
  const record = terrainStore(world).get(terrain)
  const valid = validate(strokeSchema, stroke, 'the stroke')
  const { cellSize } = record.config
  if (valid.radius > MAX_RADIUS_CELLS * cellSize)
    refuse('radius', valid.radius, `use at most ${MAX_RADIUS_CELLS * cellSize}`)

  const edits = editsOf(record)
  const layer = valid.tool === 'paint' ? valid.layer : null
  const paintNames = layer === null ? edits.layer.paintNames : paintNamesWith(edits, layer)
  const [grid, baked] =
    valid.tool === 'dig' || valid.tool === 'fill'
      ? bakeSolid(valid, edits)
      : bakeStroke(valid, edits, layer === null ? -1 : paintNames.indexOf(layer))
  const sheets = new Map(baked.map((sheet) => [squareKey(sheet.x, sheet.z), isBlank(sheet) ? undefined : sheet]))
  const count = edits.layer.sheets.size + [...sheets.keys()].filter((key) => !edits.layer.sheets.has(key)).length
  if (count > MAX_EDITED_SHEETS)
    refuse('the number of edited chunks', count, `a terrain holds at most ${MAX_EDITED_SHEETS}`)

  let bricks = edits.layer.brickCount
  for (const [key, sheet] of sheets)
    bricks += (sheet?.bricks?.length ?? 0) - (edits.layer.sheets.get(key)?.bricks?.length ?? 0)
  if (bricks > MAX_BRICKS) refuse('the number of dug or filled cubes', bricks, `a terrain holds at most ${MAX_BRICKS}`)
  if (paintNames !== edits.layer.paintNames) record.revision++
  edits.layer.paintNames = paintNames
  edits.history.record(edits.swap({ sheets, grids: [grid] }), merge)
  return touchedBy([grid])
}

function travel(world: World, terrain: EntityId, from: 'done' | 'undone', to: 'done' | 'undone'): Touched | null {
  const edits = editsOf(terrainStore(world).get(terrain))
  const step = edits.history[from].pop()
  if (!step) return null
  edits.history[to].push(edits.swap(step))
  return touchedBy(step.grids)
}

/** Takes back the last stroke, to the bit. `null` if there is none. */
export const undoBrush = (world: World, terrain: EntityId): Touched | null => travel(world, terrain, 'done', 'undone')

export const redoBrush = (world: World, terrain: EntityId): Touched | null => travel(world, terrain, 'undone', 'done')
