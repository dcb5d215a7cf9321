import type { DrawCommand } from 'regl'
import type { MaterialSource } from '../../components/material-source.ts'
import type { Vec3 } from '../../config/fields.ts'
import { MAX_LAYERS } from '../../config/limits.ts'
import type { Model } from '../../config/scatter.ts'
import { allWeightBits, groundCommand } from '../draw-terrain.ts'
import type { Frame } from '../frame.ts'
import type { Gpu } from '../gpu.ts'
import type { Defines } from '../shader-source.ts'
import drawnGround from '../shaders/drawn-ground.glsl?raw'
import meshFrag from '../shaders/meshes/mesh.glsl?raw'
import meshVert from '../shaders/meshes/mesh.vert.glsl?raw'
import offGrid from '../shaders/off-grid.glsl?raw'
import type { RenderStats } from '../stats.ts'
import type { TerrainProps } from '../terrain-props.ts'
import type { TextureArrays } from '../texture-arrays.ts'
import { Watch } from '../watch.ts'
import { BATCH_ATTRIBUTES, MeshBatch } from './mesh-batch.ts'
import type { ListedMesh, MeshList } from './mesh-list.ts'
import { MeshMaterials } from './mesh-materials.ts'

/** The land that meshes stand in, and take their light from. */
export interface Surroundings {
  props: TerrainProps
  /** The defines of its own draw, or `null` where there is no ground. */
  features: Defines | null
}

/** Meshes that are drawn in the same surroundings, with layers from one source. */
export class MeshGroup {
  readonly #materials: MeshMaterials
  readonly #batches = new Map<Model, MeshBatch>()
  #listRevision = -1
  #relistings = 0
  readonly #shaders = new Watch()
  #command: DrawCommand | undefined

  constructor(
    readonly gpu: Gpu,
    readonly source: MaterialSource,
    readonly textures: TextureArrays,
    /** The source is the terrain that they are drawn over. */
    readonly isOfGround: boolean,
    readonly has: (mesh: ListedMesh) => boolean,
  ) {
    this.#materials = new MeshMaterials(gpu, source, textures)
  }

  /** A frame in which nothing has changed or is bound walks no mesh. */
  update(list: MeshList, materialRevision: number, { props: { origin } }: Surroundings): void {
    const { Position } = list
    const isStale = this.#materials.renew(origin, materialRevision) || list.revision !== this.#listRevision
    if (isStale) this.#relist(list, origin)
    if (isStale || Position) for (const batch of this.#batches.values()) batch.place(Position, origin)
  }

  #relist(list: MeshList, origin: Vec3): void {
    this.#listRevision = list.revision
    this.#relistings++
    for (const batch of this.#batches.values()) batch.clear()
    for (const [eid, mesh] of list.meshes) {
      if (!this.has(mesh)) continue
      const batch = this.#batches.get(mesh.geometry) ?? new MeshBatch(this.gpu.regl, mesh.geometry)
      if (batch.instances.count === 0) this.#batches.set(mesh.geometry, batch)
      batch.add(eid, mesh, this.#materials.rowsOf(mesh.material, origin))
    }
    for (const [geometry, batch] of this.#batches) {
      batch.findBound(list.world, list.Position)
      if (batch.instances.count > 0) continue
      batch.dispose()
      this.#batches.delete(geometry)
    }
  }

  #commandFor(frame: Frame, { props, features }: Surroundings): DrawCommand {
    const { isOfGround } = this
    const defines = {
      ...this.#materials.defines(frame.settings.quality),
      MESH: true,
      OFF_GRID: true,
      MAX_LAYERS,
      OVER_GROUND: features !== null,
      BAKED_LIGHT: features?.BAKED_LIGHT ?? false,
      SHADOW_MAPS: features?.SHADOW_MAPS ?? false,
      SEA: features?.SEA ?? false,
      BIOME_IMAGES: (isOfGround && features?.BIOME_IMAGES) || 0,
      WEIGHT_IMAGES: (isOfGround && features?.WEIGHT_IMAGES) || 0,
      WEIGHT_BITS: allWeightBits(this.source),
      HOLES: features?.HOLES ?? false,
      OVERRIDES: true,
    }
    return groundCommand(this.gpu, frame, 'mesh', defines, props.values, {
      vert: [meshVert],
      attributes: BATCH_ATTRIBUTES,
      frag: [drawnGround, offGrid, meshFrag],
    })
  }

  draw(frame: Frame, surroundings: Surroundings, stats: RenderStats): void {
    if (this.#batches.size === 0) return
    const { values } = surroundings.props
    const watch = this.#shaders.see(frame.shaderRevision).see(surroundings.features).see(this.#relistings)
    if (watch.changed() || !this.#command) this.#command = this.#commandFor(frame, surroundings)
    this.textures.bind()
    this.#materials.bind()
    values.textureSide = this.textures.side
    values.heightBlend = this.source.config.heightBlend
    for (const batch of this.#batches.values()) {
      if (!batch.isSeenIn(frame)) continue
      values.vao = batch.vao
      values.instances = batch.instances.count
      this.#command(values)
      stats.meshCalls++
      stats.triangles += batch.triangles * batch.instances.count
    }
  }

  dispose(): void {
    this.#materials.dispose()
    for (const batch of this.#batches.values()) batch.dispose()
  }
}
