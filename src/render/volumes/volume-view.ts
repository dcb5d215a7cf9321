import type { DrawCommand, VertexArrayObject } from 'regl'
import type { Detail } from '../../components/discs.ts'
import { inheritedOverride } from '../../components/overrides.ts'
import type { VolumeNode } from '../../components/quadtree.ts'
import type { TerrainRecord } from '../../components/terrain-record.ts'
import { chunkSize, distanceTo, VOLUME_RANGE } from '../../land/detail.ts'
import { wrap } from '../../land/math.ts'
import { CHUNK_CELLS } from '../../land/tile.ts'
import type { Volume } from '../../land/volume/volume.ts'
import { allWeightBits, groundCommand } from '../draw-terrain.ts'
import { type Frame, HIDDEN } from '../frame.ts'
import type { Gpu } from '../gpu.ts'
import { InstanceBuffer } from '../instance-buffer.ts'
import { InstancePool, POOL_ROW } from '../instance-pool.ts'
import type { MaterialTable } from '../material-table.ts'
import { type Defines, HOLE_SIDE } from '../shader-source.ts'
import drawnGround from '../shaders/drawn-ground.glsl?raw'
import offGrid from '../shaders/off-grid.glsl?raw'
import volumeFrag from '../shaders/volume.glsl?raw'
import volumeVert from '../shaders/volume.vert.glsl?raw'
import { casterCommand } from '../shadow-maps.ts'
import type { RenderStats } from '../stats.ts'
import type { TerrainProps } from '../terrain-props.ts'
import { HoleMask } from './hole-mask.ts'

/** Quads are listed in runs of this many, which the shader finds in the pool. */
const RUN = 128
const RUN_INDICES = Uint16Array.from({ length: 6 * RUN }, (_, i) => 4 * Math.floor(i / 6) + [0, 1, 2, 0, 2, 3][i % 6])
const VERT = [drawnGround, volumeVert]
const ATTRIBUTES = { run: 0, corner: 1 }

type Filled = VolumeNode & { volume: Volume }

/** One terrain's caves, digs and fills in one render system. They are one draw. */
export class VolumeView {
  readonly #pool: InstancePool
  readonly #mask: HoleMask
  readonly #runs: InstanceBuffer
  readonly #vao: VertexArrayObject
  #listed = { nodes: [] as Filled[], x: 0, z: 0, revision: -1 }
  #program: { features: Defines; command: DrawCommand } | undefined
  #quads = 0

  constructor(
    readonly gpu: Gpu,
    readonly terrain: TerrainRecord,
    readonly props: TerrainProps,
    readonly materials: MaterialTable,
  ) {
    this.#pool = new InstancePool(gpu)
    this.#mask = new HoleMask(gpu)
    this.#runs = new InstanceBuffer(gpu.regl, 2)
    this.#vao = gpu.regl.vao({ attributes: this.#runs.attributes, elements: RUN_INDICES as never })
  }

  get bytes(): number {
    return this.#pool.bytes + (4 * HOLE_SIDE * HOLE_SIDE) / 3
  }

  /** Lists the volumes, nearest first, and brings the mask up to date. */
  update(detail: Detail): void {
    const { terrain } = this
    const { values, origin } = this.props
    const size = chunkSize(values.cellSize, 0)
    const [x, z] = [Math.floor(detail.x / size), Math.floor(detail.z / size)]
    values.volumeRadius = detail.volumeRadius
    values.holeScale = 1 / (HOLE_SIDE * values.cellSize)
    for (let axis = 0; axis < 2; axis++)
      values.holePhase[axis] = wrap(Math.round(origin[2 * axis] / values.cellSize) / HOLE_SIDE, 1)
    if (x === this.#listed.x && z === this.#listed.z && terrain.volumeRevision === this.#listed.revision) return
    const away = (node: Filled): number => (node.x - x) ** 2 + (node.z - z) ** 2
    const nodes = [...terrain.volumes.values()].filter((node): node is Filled => node.volume !== null)
    this.#listed = { nodes: nodes.sort((a, b) => away(a) - away(b)), x, z, revision: terrain.volumeRevision }
    this.#mask.update(terrain, x, z)
  }

  bind(): void {
    this.#mask.texture.bind()
  }

  #addRuns(node: Filled): void {
    const { terrain, props } = this
    const { data, vertexCount, quadCount } = node.volume
    const first = 2 * this.#pool.addressOf(data)
    const material = terrain.overrides.size > 0 ? this.materials.rowOf(inheritedOverride(terrain, node)) : 0
    const left = node.x * CHUNK_CELLS - Math.round(props.origin[0] / props.values.cellSize)
    const top = node.z * CHUNK_CELLS - Math.round(props.origin[2] / props.values.cellSize)
    this.#quads += quadCount
    for (let done = 0; done < quadCount && first >= 0; done += RUN) {
      this.#runs.push(first, first + 2 * vertexCount + done, quadCount - done, material)
      this.#runs.push(left, top, 0, 0)
    }
  }

  /** Lists the runs within `radius` that `frame` sees, or all of them without it. */
  collect(detail: Detail, radius: number, frame?: Frame): void {
    const { cellSize } = this.props.values
    this.#pool.fit(() => {
      this.#runs.clear()
      this.#quads = 0
      for (const node of this.#listed.nodes) {
        const { x, z, size, minY, maxY } = node
        const distance = distanceTo(x, z, size, detail)
        // Far off, it rides on coarser ground than it was built for.
        const slack = cellSize + 0.03 * distance
        if (
          distance < radius + cellSize &&
          frame?.sees(x * size - cellSize, z * size - cellSize, size + 2 * cellSize, minY - slack, maxY + slack) !==
            HIDDEN
        )
          this.#addRuns(node)
      }
    })
    this.#runs.upload()
  }

  /** Draws what was collected last. Returns the number of draws. */
  #run(command: DrawCommand): number {
    const { values } = this.props
    if (this.#runs.count === 0) return 0
    this.#pool.bind()
    values.vao = this.#vao
    values.instances = this.#runs.count
    command(values)
    return 1
  }

  /** Only faces that look away from the sun cast, such as ceilings. So a lit face cannot shade itself. */
  cast(detail: Detail, radius: number): number {
    this.collect(detail, Math.min(radius, VOLUME_RANGE * chunkSize(this.props.values.cellSize, 0)))
    return this.#run(
      casterCommand(this.gpu, 'volume', this.props.values, {
        vert: VERT,
        frag: ['void main() { if (gl_FrontFacing) discard; }'],
        attributes: ATTRIBUTES,
      }),
    )
  }

  #commandFor(frame: Frame, features: Defines): DrawCommand {
    const defines = {
      ...features,
      VOLUME: true,
      OFF_GRID: true,
      OVER_GROUND: true,
      POOL_ROW,
      WEIGHT_BITS: allWeightBits(this.terrain),
    }
    const pass = { vert: VERT, frag: [drawnGround, offGrid, volumeFrag], attributes: ATTRIBUTES, isCulled: true }
    return groundCommand(this.gpu, frame, 'volume', defines, this.props.values, pass)
  }

  draw(frame: Frame, features: Defines, stats: RenderStats): void {
    if (this.#program?.features !== features) this.#program = { features, command: this.#commandFor(frame, features) }
    stats.volumeCalls += this.#run(this.#program.command)
    stats.triangles += 2 * this.#quads
  }

  dispose(): void {
    this.#pool.dispose()
    this.#mask.texture.dispose()
    this.#vao.destroy()
    this.#runs.dispose()
  }
}
