export type { Heightmap } from './config/heightmap.ts'
export { type ExportedHeightmap, type ExportOptions, exportHeightmap } from './formats/export-heightmap.ts'
export type { ReadOptions } from './formats/heightmap-options.ts'
export { readHeightmap } from './formats/read-heightmap.ts'
