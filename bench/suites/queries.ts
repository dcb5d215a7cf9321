import { CreateGround, NullEngine, Scene } from '@babylonjs/core'
import { createWorld } from 'bitecs'
import { DoubleSide, PlaneGeometry, Ray, Vector3 } from 'three'
import { MeshBVH } from 'three-mesh-bvh'
import { addTerrain, createHit, heightAt, heightsAt, raycast, surfaceAt } from 'triplanar-terrain'
import { mixed } from 'triplanar-terrain/presets'
import { createRandom } from '../../src/land/random.ts'
import { type Row, race, rowOf } from '../measure.ts'
import { FBM, plainFbm } from '../peers/generators.ts'

/** The peers' ground is 513² vertices around the origin. */
const SIDE = 512
const random = createRandom(1)
const within = (metres: number): number => metres * (random() - 0.5)

/** Calls `query` for each of `count` indices. It returns their sum, so that no engine can drop the calls. */
const repeat = (count: number, query: (i: number) => number) => (): number => {
  let sum = 0
  for (let i = 0; i < count; i++) sum += query(i)
  return sum
}

export async function* queries(): AsyncGenerator<Row> {
  const world = createWorld()
  const terrain = addTerrain(world, { shape: FBM })
  const ourHeight = (x: number, z: number): number => heightAt(world, terrain, x, z)

  const ground = CreateGround(
    'ground',
    { width: SIDE, height: SIDE, subdivisions: SIDE, updatable: true },
    new Scene(new NullEngine()),
  )
  ground.updateMeshPositions((positions) => {
    for (let i = 0; i < positions.length; i += 3) positions[i + 1] = ourHeight(positions[i], positions[i + 2])
  })
  const points = Float64Array.from({ length: 4e5 }, () => within(SIDE - 1))
  const loaded = await race({
    ours: repeat(2e5, (i) => heightAt(world, terrain, points[2 * i], points[2 * i + 1])),
    Babylon: repeat(2e5, (i) => ground.getHeightAtCoordinates(points[2 * i], points[2 * i + 1])),
    batch: () => heightsAt(world, terrain, points),
  })
  yield rowOf('heightAt, loaded', 'ns', { ours: loaded.ours, Babylon: loaded.Babylon }, 1e6 / 2e5)
  yield rowOf('heightsAt, loaded', 'ns a point', { ours: loaded.batch, Babylon: loaded.Babylon }, 1e6 / 2e5)

  const scattered = (height: typeof plainFbm) => repeat(2e4, () => height(within(2e7), within(2e7)))
  yield rowOf(
    'heightAt, scattered over new ground',
    'ns',
    await race({ ours: scattered(ourHeight), 'plain octaves': scattered(plainFbm) }),
    1e6 / 2e4,
  )
  for (const step of [0.1, 0.5, 2]) {
    const walk = (height: typeof plainFbm) => (): number => {
      const [x, z, turn] = [within(2e7), within(2e7), within(7)]
      const [dx, dz] = [step * Math.cos(turn), step * Math.sin(turn)]
      return repeat(5e4, (i) => height(x + i * dx, z + i * dz))()
    }
    yield rowOf(
      `heightAt, along a new path, every ${step} m`,
      'ns',
      await race({ ours: walk(ourHeight), 'plain octaves': walk(plainFbm) }),
      1e6 / 5e4,
    )
  }

  const geometry = new PlaneGeometry(SIDE, SIDE, SIDE, SIDE).rotateX(-Math.PI / 2)
  const { position } = geometry.attributes
  for (let i = 0; i < position.count; i++) position.setY(i, ourHeight(position.getX(i), position.getZ(i)))
  const tree = new MeshBVH(geometry)
  const above = (metres: number): Vector3 =>
    ((x, z) => new Vector3(x, ourHeight(x, z) + metres, z))(within(SIDE), within(SIDE))
  const rays = Array.from({ length: 2e4 }, () => above(2 + 100 * random())).map(
    (from) => new Ray(from, above(0).sub(from).normalize()),
  )
  const [origins, directions] = [rays.map((ray) => ray.origin.toArray()), rays.map((ray) => ray.direction.toArray())]
  const hit = createHit()
  const cast = await race({
    ours: repeat(rays.length, (i) => raycast(world, terrain, origins[i], directions[i], 1000, hit)?.distance ?? 0),
    'three-mesh-bvh': repeat(rays.length, (i) => tree.raycastFirst(rays[i], DoubleSide)?.distance ?? 0),
  })
  yield rowOf('raycast, loaded', 'ns', cast, 1e6 / rays.length)

  const rich = addTerrain(world, mixed)
  const surface = surfaceAt(world, rich, 0, 0)
  const alone = async (what: string, count: number, query: (i: number) => number): Promise<Row> =>
    rowOf(`The mixed world: ${what}`, 'µs', await race({ ours: repeat(count, query) }, 3), 1e3 / count)
  yield await alone(
    'surfaceAt, loaded',
    1e5,
    (i) => surfaceAt(world, rich, points[2 * i], points[2 * i + 1], surface).slope,
  )
  yield await alone('heightAt, scattered over new ground', 3000, () => heightAt(world, rich, within(2e7), within(2e7)))
  yield await alone('raycast over new ground, from 400 m up and 6° down', 20, () => {
    const [x, z] = [within(2e7), within(2e7)]
    return raycast(world, rich, [x, heightAt(world, rich, x, z) + 400, z], [0.8, -0.1, 0.6])?.distance ?? 0
  })
}
