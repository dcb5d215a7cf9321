import type { FolderApi } from 'tweakpane'

export type Data = Record<string, unknown>

/** Sliders where a key has a natural range. Other numbers are dragged or typed. */
const RANGES: Record<string, { min: number; max: number; step?: number }> = {
  octaves: { min: 1, max: 12, step: 1 },
  azimuth: { min: 0, max: 360 },
  elevation: { min: -15, max: 90 },
  ...Object.fromEntries(
    ['gain', 'roughness', 'cover', 'clouds', 'temperature', 'moisture', 'heightBlend'].map((key) => [
      key,
      { min: 0, max: 1 },
    ]),
  ),
}

/** A folder that builds its contents when it is first opened, and stays open when the panel is built again. */
export function lazyFolder(
  parent: FolderApi,
  title: string,
  opened: Set<string>,
  fill: (folder: FolderApi) => void,
): void {
  const path = `${parent.element.dataset.path}/${title}`
  const folder = parent.addFolder({ title, expanded: opened.has(path) })
  folder.element.dataset.path = path
  if (folder.expanded) fill(folder)
  folder.on('fold', ({ expanded }) => {
    opened[expanded ? 'add' : 'delete'](path)
    if (expanded && folder.children.length === 0) fill(folder)
  })
}

/** A control for each of `keys` in `data`, and a folder for each that holds more. They change `data` in place. */
export function addControls(folder: FolderApi, data: Data, opened: Set<string>, keys = Object.keys(data)): void {
  for (const key of keys) {
    const value = data[key]
    if (value === null || value === undefined || key === 'type') continue
    if (typeof value !== 'object')
      folder.addBinding(
        data,
        key,
        typeof value === 'number' ? { ...RANGES[key], ...(key === 'seed' && { step: 1 }) } : {},
      )
    else
      lazyFolder(folder, 'type' in value ? `${key}: ${value.type}` : key, opened, (inner) =>
        addControls(inner, value as Data, opened),
      )
  }
}
