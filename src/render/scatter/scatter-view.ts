import { vec3 } from 'gl-matrix'
import type { DrawCommand } from 'regl'
import type { TerrainRecord } from '../../components/terrain-record.ts'
import type { Vec3 } from '../../config/fields.ts'
import type { BuiltInModel, Model } from '../../config/scatter.ts'
import type { Frame } from '../frame.ts'
import type { Gpu } from '../gpu.ts'
import { InstancePool } from '../instance-pool.ts'
import type { Defines } from '../shader-source.ts'
import { casterCommand, SHADOW_SIDE } from '../shadow-maps.ts'
import type { RenderStats } from '../stats.ts'
import type { TerrainProps } from '../terrain-props.ts'
import { builtInMesh } from './built-in-models.ts'
import { collectCasters, collectVisible, type ListedStand, listStands, type RunJob, SLACK } from './collect-runs.ts'
import { CASTER_CARDS, scatterCommand } from './draw-scatter.ts'
import { meshOfModel } from './mesh-builder.ts'
import { type Batch, ModelView } from './model-view.ts'

/** One terrain's scatter in one render system. */
export class ScatterView {
  readonly #pool: InstancePool
  /** By a user's model, or the name of a built-in one. */
  readonly #models = new Map<Model | string, ModelView>()
  #job!: RunJob
  #listed = { entries: [] as ListedStand[], center: [0, 0, 0] as Vec3, revision: -1 }
  #commands: { features: Defines; mesh: DrawCommand; card: DrawCommand } | undefined

  constructor(
    readonly gpu: Gpu,
    readonly terrain: TerrainRecord,
    readonly props: TerrainProps,
  ) {
    this.#pool = new InstancePool(gpu)
  }

  /** `undefined` for a plot that still has a model which the config has dropped. */
  readonly #modelOf = (name: string): ModelView | undefined => {
    const { models } = this.terrain.config
    const source = Object.hasOwn(models, name) ? models[name] : name
    if (!this.#models.has(source) && this.terrain.sowing.plantings.some(({ rule }) => rule.model === name)) {
      this.#models.set(
        source,
        new ModelView(this.gpu, typeof source === 'string' ? builtInMesh(source as BuiltInModel) : meshOfModel(source)),
      )
    }
    return this.#models.get(source)
  }

  #relist(job: RunJob): void {
    const revision = this.terrain.plotRevision + this.terrain.revision
    if (revision === this.#listed.revision && vec3.distance(job.center, this.#listed.center) < SLACK) return
    for (const [source, model] of this.#models) {
      if (typeof source === 'string' || Object.values(this.terrain.config.models).includes(source)) continue
      model.dispose()
      this.#models.delete(source)
    }
    this.#listed = { entries: listStands(job), center: job.center, revision }
  }

  #fill(batchesOf: (model: ModelView) => Batch[], collect: () => void): void {
    const batches = [...this.#models.values()].flatMap(batchesOf)
    this.#pool.fit(() => {
      for (const batch of batches) {
        batch.runs.clear()
        batch.instances = 0
      }
      collect()
    })
    for (const { runs } of batches) runs.upload()
    this.#pool.bind()
  }

  /** Returns the number of instances drawn. */
  #drawBatch(command: DrawCommand, model: ModelView, { runs, vertexCount, instances, vao }: Batch): number {
    if (runs.count === 0) return 0
    const { values } = this.props
    model.bind()
    values.vao = vao
    values.instances = runs.count
    values.vertexCount = vertexCount
    values.extent = model.extent
    values.cardRange = model.cardRange
    command(values)
    return instances
  }

  /** Lists the stands in reach of `center`. It comes before all else in a frame. */
  update(center: Vec3): void {
    const { values, origin } = this.props
    this.#job = { terrain: this.terrain, origin, center, pool: this.#pool, modelOf: this.#modelOf }
    vec3.subtract(values.centerFromOrigin, center, origin)
    this.#relist(this.#job)
  }

  /** Returns the number of draws. */
  cast(radius: number): number {
    // Anything under two texels tall would be mere noise.
    this.#fill(
      (model) => [model.casters],
      () => collectCasters(this.#job, this.#listed.entries, 1.3 * radius, (4 * radius) / SHADOW_SIDE),
    )
    const command = casterCommand(this.gpu, 'scatter', this.props.values, CASTER_CARDS)
    return [...this.#models.values()].filter((model) => this.#drawBatch(command, model, model.casters) > 0).length
  }

  get bytes(): number {
    return this.#pool.bytes
  }

  collect(frame: Frame): void {
    this.#fill(
      (model) => [model.meshes, model.cards],
      () => collectVisible(this.#job, this.#listed.entries, frame),
    )
  }

  #drawAll(command: DrawCommand, kind: 'meshes' | 'cards', stats: RenderStats): void {
    for (const model of this.#models.values()) {
      const instances = this.#drawBatch(command, model, model[kind])
      stats.scatterCalls += Number(instances > 0)
      stats.instances += instances
    }
  }

  /** Draws what was collected last. */
  draw(frame: Frame, features: Defines, stats: RenderStats): void {
    if (this.#commands?.features !== features) {
      const { gpu, props } = this
      const mesh = scatterCommand(gpu, frame, false, features, props.values)
      this.#commands = { features, mesh, card: scatterCommand(gpu, frame, true, features, props.values) }
    }
    this.#pool.bind()
    this.#drawAll(this.#commands.mesh, 'meshes', stats)
    this.#drawAll(this.#commands.card, 'cards', stats)
  }

  dispose(): void {
    this.#pool.dispose()
    for (const model of this.#models.values()) model.dispose()
  }
}
