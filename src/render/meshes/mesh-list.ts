import { type EntityId, type ObservableHook, observe, onAdd, onRemove, onSet, type World } from 'bitecs'
import type { Store } from '../../components/define.ts'
import type { MaterialKeys } from '../../components/material-source.ts'
import { boundPosition, type PositionStore } from '../../components/position-binding.ts'
import { SlopeLayer } from '../../components/slope-layer.ts'
import type { TerrainRecord } from '../../components/terrain-record.ts'
import { TriplanarMaterial, triplanarStore } from '../../components/triplanar-material.ts'
import { type MeshEntry, meshStore, ownLayers, TriplanarMesh } from '../../components/triplanar-mesh.ts'
import type { MeshValues } from '../../config/mesh.ts'
import type { Palette } from './palette.ts'

/** What meshes that look alike share. */
export interface Material extends MaterialKeys, Pick<MeshValues, 'masks' | 'space'> {
  /** The terrain whose layers it has, or `null` where they are the palette's. */
  source: TerrainRecord | null
  users: number
}

export interface ListedMesh extends MeshEntry {
  material: Material
  key: string
}

/** A world's meshes with their materials, kept up to date by observers, so that a still frame walks none of them. */
export class MeshList {
  readonly store: Store<MeshEntry, MeshValues>
  readonly meshes = new Map<EntityId, ListedMesh>()
  readonly materials = new Map<string, Material>()
  /** Counts changes to any mesh. */
  revision = 0
  /** The game's position store, as of the last update. */
  Position: PositionStore | undefined
  #bindingSubscriptions: (() => void)[] = []
  readonly #changed: Set<EntityId>
  readonly #subscriptions: (() => void)[]
  readonly #sources = new Set<TerrainRecord>()

  constructor(
    readonly world: World,
    readonly palette: Palette,
  ) {
    this.store = meshStore(world)
    this.#changed = new Set(this.store.entries.keys())
    this.#subscriptions = [TriplanarMesh, TriplanarMaterial, SlopeLayer].flatMap((component) =>
      this.#watch([onAdd(component), onSet(component), onRemove(component)]),
    )
  }

  #watch(hooks: ObservableHook[]): (() => void)[] {
    const note = (eid: EntityId): void => {
      if (this.meshes.has(eid) || this.store.entries.has(eid)) this.#changed.add(eid)
    }
    return hooks.map((hook) => observe(this.world, hook, note))
  }

  #rebind(Position: PositionStore | undefined): void {
    for (const unsubscribe of this.#bindingSubscriptions) unsubscribe()
    this.#bindingSubscriptions = Position ? this.#watch([onAdd(Position), onRemove(Position)]) : []
    this.Position = Position
    this.revision++
  }

  #list(eid: EntityId, entry: MeshEntry): ListedMesh {
    const { masks, space, textures } = entry.values
    const terrain = entry.terrain?.isRemoved ? null : entry.terrain
    const projection = triplanarStore(this.world).entries.get(eid)
    const triplanar = projection && 'own' in projection ? projection.own : {}
    const layers = ownLayers(this.world, eid)
    const source = layers ? null : terrain
    const lists = source ? {} : { layers: this.palette.adopt(layers, textures) }
    const key = JSON.stringify([source?.eid, triplanar, lists, masks, space])
    const known = this.materials.get(key)
    const material = known?.source === source ? known : { source, triplanar, lists, masks, space, users: 0 }
    material.users++
    this.materials.set(key, material)
    if (terrain) this.#sources.add(terrain)
    return { ...entry, terrain, material, key }
  }

  /** True if a material has come or gone. */
  update(): boolean {
    if (boundPosition(this.world) !== this.Position) this.#rebind(boundPosition(this.world))
    for (const terrain of this.#sources) {
      if (!terrain.isRemoved) continue
      this.#sources.delete(terrain)
      for (const [eid, mesh] of this.meshes) if (mesh.terrain === terrain) this.#changed.add(eid)
    }
    let hasOtherMaterials = false
    for (const eid of this.#changed) {
      const [old, entry] = [this.meshes.get(eid), this.store.entries.get(eid)]
      const listed = entry && this.#list(eid, entry)
      if (listed) this.meshes.set(eid, listed)
      else this.meshes.delete(eid)
      if (old && --old.material.users === 0 && this.materials.get(old.key) === old.material)
        this.materials.delete(old.key)
      hasOtherMaterials ||=
        old?.material !== listed?.material && (old?.material.users === 0 || listed?.material.users === 1)
      this.revision++
    }
    if (this.#changed.size > 0) this.#changed.clear()
    return hasOtherMaterials
  }

  dispose(): void {
    this.#rebind(undefined)
    for (const unsubscribe of this.#subscriptions) unsubscribe()
  }
}
