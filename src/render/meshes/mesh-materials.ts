import { layersFor, listsUnder } from '../../components/overrides.ts'
import type { Vec3 } from '../../config/fields.ts'
import { MAX_LAYERS } from '../../config/limits.ts'
import { MaterialTable } from '../material-table.ts'
import { Watch } from '../watch.ts'
import type { Material } from './mesh-list.ts'

const OBJECT_ORIGIN: Vec3 = [0, 0, 0]
const UNBOUNDED = 1e9
const MIN_BLEND = 1e-3

/** The row of a material, that of its masks, and the number of those. */
export type MaterialRows = readonly [material: number, masks: number, maskCount: number]

/** The rows of the materials that take their layers from one terrain, or from the palette. */
export class MeshMaterials extends MaterialTable {
  readonly #known = new Map<Material, MaterialRows>()
  readonly #causes = new Watch()

  /** True if it started over. `revision` counts changes to the set of materials. */
  renew(origin: Vec3, revision: number): boolean {
    if (!this.#causes.see(origin).see(revision).see(this.source.revision).changed()) return false
    this.#known.clear()
    this.startOver(origin)
    return true
  }

  /** Two rows for each masked layer of each biome, as `mesh.glsl` reads them. */
  #maskRows(material: Material, origin: Vec3): number[] {
    const lists = listsUnder(this.source, material)
    return this.biomeNames.flatMap((biome, biomeIndex) =>
      layersFor(lists, biome).flatMap(({ name }, layer) => {
        if (!Object.hasOwn(material.masks, name)) return []
        const { min, max, blend, color } = material.masks[name]
        const corner = (point: Vec3 | undefined, otherwise: number): number[] =>
          origin.map((metres, axis) => (point ? point[axis] - metres : otherwise))
        const channel = color ? 'rgb'.indexOf(color) : 3
        return [
          ...corner(min, -UNBOUNDED),
          1 / Math.max(blend, MIN_BLEND),
          ...corner(max, UNBOUNDED),
          4 * (biomeIndex * MAX_LAYERS + layer) + channel,
        ]
      }),
    )
  }

  rowsOf(material: Material, origin: Vec3): MaterialRows {
    let rows = this.#known.get(material)
    if (!rows) {
      const masks = this.#maskRows(material, origin)
      rows = [
        this.addMaterial(material, material.space === 'object' ? OBJECT_ORIGIN : origin),
        this.share(masks),
        masks.length / 8,
      ]
      this.#known.set(material, rows)
    }
    return rows
  }
}
