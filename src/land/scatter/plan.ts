import type { Layer } from '../../config/material.ts'
import type { ScatterRule } from '../../config/scatter.ts'
import type { TerrainConfig } from '../../config/terrain.ts'
import { hash, hashSeed } from '../random.ts'

/** A rule, with all that placing it needs. Plain data, for workers. */
export interface Planting {
  rule: ScatterRule
  seed: number
  /** The rule's distance, within what the terrain allows. */
  distance: number
  /** The side, in metres, of the plots in which it streams. */
  plotSize: number
  /** The biomes that have the rule, by index, and their layers if it asks for one. */
  hosts: { biome: number; layers: readonly Layer[] }[]
}

/** Placing reads every level-0 sample in reach, so the reach is limited in cells. */
const MAX_CELLS_AWAY = 4096
export const MAX_PLOT_CELLS = 256

function plotSizeFor(distance: number, cellSize: number): number {
  // Few sizes, so that rules share the ground that they read.
  let size = distance <= 200 ? 32 : distance <= 900 ? 128 : 256
  while (size > MAX_PLOT_CELLS * cellSize) size /= 2
  return size
}

export function plantingsOf(config: TerrainConfig): Planting[] {
  const plantings = new Map<ScatterRule, Planting>()
  const biomes: readonly Partial<TerrainConfig['biomes'][number]>[] = config.biomes.length > 0 ? config.biomes : [{}]
  for (const [biome, { name, scatter, layers = config.layers }] of biomes.entries()) {
    const rules = scatter ?? config.scatter
    for (const rule of rules) {
      // Seeded by name, so that adding or moving a rule leaves the others' instances where they are.
      const twin = rules.filter((other) => other.name === rule.name).indexOf(rule)
      const seed = hash(hashSeed(config.seed), hashSeed(`${scatter ? name : ''}/${rule.name}/${twin}`))
      const distance = Math.min(rule.distance, config.viewDistance, MAX_CELLS_AWAY * config.cellSize)
      const planting = plantings.get(rule) ?? {
        rule,
        seed,
        distance,
        plotSize: plotSizeFor(distance, config.cellSize),
        hosts: [],
      }
      planting.hosts.push({ biome, layers: rule.layer === undefined ? [] : layers })
      plantings.set(rule, planting)
    }
  }
  return [...plantings.values()]
}
