import { MeshBasicMaterial, Triangle, Vector3 } from 'three'
import { MarchingCubes } from 'three/addons/objects/MarchingCubes.js'
import { patchConfig } from '../../src/config/terrain.ts'
import type { Grid } from '../../src/land/grid.ts'
import { createLand } from '../../src/land/land.ts'
import { recipeOf } from '../../src/land/recipe.ts'
import { featuresOn } from '../../src/land/volume/caves.ts'
import type { Density } from '../../src/land/volume/density.ts'
import { applyFeature, type Feature } from '../../src/land/volume/feature.ts'
import { VERTEX_FLOATS } from '../../src/land/volume/net-mesh.ts'
import { buildVolume, densityOn, gridOfVolume, type Volume } from '../../src/land/volume/volume.ts'
import { quantile, type Row, race, rowOf } from '../measure.ts'

const BLOCKS = 100
/** `MarchingCubes` meshes three cells fewer than its resolution. */
const SIDE = 35
const BOTTOM = -38
/** Two sets of tunnels cross. */
const COURSES = 2

const land = createLand(recipeOf(patchConfig(undefined, { shape: 0, caves: { depth: 28, openings: 0, arches: 0 } })))
const peer = Object.assign(new MarchingCubes(SIDE, new MeshBasicMaterial(), false, false, 1e5), { isolation: 0 })

/** As a field is usually filled: the distance to each set of tunnels, with its noise, at every node. */
function marchEveryNode(grid: Grid): void {
  const features = land.sample(grid, (samples) => featuresOn(land, grid, samples))
  const byCell = new Map<number, Feature[]>()
  for (const feature of features) byCell.set(feature.cell, [...(byCell.get(feature.cell) ?? []), feature])
  const faraway = { ...features[0], across: 100 }
  const column = new Float32Array(SIDE)
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    const [x, z] = [cell % SIDE, Math.floor(cell / SIDE)]
    for (let y = 0; y < SIDE; y++) column[y] = -BOTTOM - y
    for (let course = 0; course < COURSES; course++) {
      applyFeature(
        column,
        -BOTTOM,
        byCell.get(cell)?.[course] ?? faraway,
        grid.x + x,
        grid.z + z,
        BOTTOM,
        BOTTOM + SIDE,
      )
    }
    for (let y = 0; y < SIDE; y++) peer.field[(z * SIDE + y) * SIDE + x] = column[y]
  }
  peer.update()
}

/** From our own field, which skips solid rock. This leaves only the meshing to differ. */
function marchOurField(grid: Grid): void {
  const [density] = densityOn(land, grid, null) as [Density, Float32Array]
  for (let z = 0, at = 0; z < SIDE; z++) {
    for (let y = 0; y < SIDE; y++)
      for (let x = 0; x < SIDE; x++) peer.field[at++] = density.at(z * SIDE + x, BOTTOM + y)
  }
  peer.update()
}

/** For some of our vertices, the cells from each to the peer's triangles. */
function gapsOf(grid: Grid): number[] {
  const { data, vertexCount } = buildVolume(land, grid, null) as Volume
  marchEveryNode(grid)
  const { index, attributes, drawRange } = peer.geometry
  const triangle = new Triangle()
  const nearest = new Vector3()
  const gaps: number[] = []
  for (let at = 0; at < vertexCount * VERTEX_FLOATS; at += 50 * VERTEX_FLOATS) {
    const place = new Vector3(data[at] + 0.5, data[at + 1] - BOTTOM, data[at + 2] + 0.5)
    if (place.toArray().some((cells) => cells < 1 || cells > SIDE - 2)) continue
    place.multiplyScalar(2 / SIDE).subScalar(1)
    let gap = Infinity
    for (let i = 0; i < drawRange.count && index; i += 3) {
      triangle.setFromAttributeAndIndices(attributes.position, index.getX(i), index.getX(i + 1), index.getX(i + 2))
      gap = Math.min(gap, triangle.closestPointToPoint(place, nearest).distanceTo(place) || Infinity)
    }
    gaps.push((gap * SIDE) / 2)
  }
  return gaps
}

/** Blocks with a cave in them, under level ground. */
export async function* caveBlocks(): AsyncGenerator<Row> {
  const grids = Array.from({ length: 8 * BLOCKS }, (_, i) => gridOfVolume(7 * i, -3 * i, 1))
    .filter((grid) => buildVolume(land, grid, null))
    .slice(0, BLOCKS)
  const times = await race({
    ours: () => grids.map((grid) => buildVolume(land, grid, null)),
    MarchingCubes: () => grids.map(marchEveryNode),
    'MarchingCubes on our sparse field': () => grids.map(marchOurField),
  })
  const gaps = grids.slice(0, 30).flatMap(gapsOf)
  const note = `cells from the peer's surface: median ${quantile(gaps, 0.5).toFixed(2)}, 99th percentile ${quantile(gaps, 0.99).toFixed(2)}, worst ${Math.max(...gaps).toFixed(2)}`
  yield rowOf('A 32³ block of caves, noise and meshing', 'ms', times, 1 / grids.length, note)
}
