import { vec3 } from 'gl-matrix'
import type { BuiltInModel } from '../../config/scatter.ts'
import { createRandom } from '../../land/random.ts'
import { BLADE, FROND, LEAVES, MeshBuilder } from './mesh-builder.ts'

type Random = () => number
type Path = (t: number) => vec3

const TURN = 2 * Math.PI
const BARK: vec3 = [0.075, 0.055, 0.04]

const along = (from: vec3, direction: vec3, length: number): vec3 =>
  vec3.scaleAndAdd([0, 0, 0], from, direction, length)
const shaded = (color: vec3, by: number): vec3 => vec3.scale([0, 0, 0], color, by)
const heading = (angle: number, y = 0): vec3 => [Math.cos(angle), y, Math.sin(angle)]

function onSphere(random: Random): vec3 {
  const y = 2 * random() - 1
  return along([0, y, 0], heading(TURN * random()), Math.sqrt(1 - y * y))
}

function tube(mesh: MeshBuilder, path: Path, radius: (t: number) => number, color: vec3, sides = 6, rings = 3): void {
  mesh.sheet(sides, rings, (u, t) => {
    const axis = vec3.subtract([0, 0, 0], path(t + 0.01), path(t))
    const first = vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], axis, [0.3, 0, 1]))
    const second = vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], axis, first))
    const normal = along(shaded(first, Math.cos(TURN * u)), second, Math.sin(TURN * u))
    return {
      position: along(path(t), normal, radius(t)),
      normal,
      color: shaded(color, 1 + 0.2 * Math.cos(Math.PI * sides * u)),
    }
  })
}

/** A feathered card that arches out from `root`, and hangs down on both sides of its spine. */
function frond(
  mesh: MeshBuilder,
  root: vec3,
  angle: number,
  [length, width, rise, droop]: number[],
  color: vec3,
  rows = 2,
): void {
  mesh.sheet(2, rows, (u, v) => {
    const across = 2 * u - 1
    const spine = along(root, heading(angle, rise - droop * v), length * v)
    const position = along(spine, heading(angle + TURN / 4, -0.55 * across), width * across)
    // Normals point out of the crown as a whole, which shades it as one soft body.
    return {
      position,
      normal: heading(angle + 0.7 * across, 0.75),
      color: shaded(color, 0.35 + 0.85 * v),
      cutout: [across, v, FROND],
    }
  })
}

/** Cards of leaves on the outside of a ball. */
function foliage(
  mesh: MeshBuilder,
  random: Random,
  center: vec3,
  crown: vec3,
  radius: number,
  cards: number,
  color: vec3,
): void {
  for (let i = 0; i < cards; i++) {
    const outward = onSphere(random)
    const middle = along(center, outward, radius * (0.4 + 0.4 * random()))
    const facing = along(outward, onSphere(random), 0.8)
    const right = vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], facing, onSphere(random)))
    const up = vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], facing, right))
    const tone = shaded(color, 0.85 + 0.3 * outward[1] + 0.3 * (random() - 0.5))
    mesh.sheet(1, 1, (u, v) => {
      const position = along(along(middle, right, 1.5 * radius * (u - 0.5)), up, 1.5 * radius * (v - 0.5))
      return {
        position,
        normal: along(along(along(position, center, -1), position, 0.5), crown, -0.5),
        color: tone,
        cutout: [2 * u - 1, v, LEAVES],
      }
    })
  }
}

// Each stands on the origin, in metres, and goes on below it, so that it has no gap under it on a slope.
const GROWERS: Record<BuiltInModel, (mesh: MeshBuilder, random: Random) => void> = {
  pine(mesh, random) {
    tube(
      mesh,
      (t) => [0, 17.5 * t - 1, 0],
      (t) => 0.3 * (1.03 - t),
      BARK,
    )
    const boughs = 96
    for (let i = 0; i < boughs; i++) {
      const t = (i / (boughs - 1)) ** 0.85
      const length = (0.55 + 3.3 * (1 - t)) * (0.8 + 0.35 * random())
      const color = shaded([0.04, 0.07, 0.032], 0.8 + 0.4 * random())
      frond(mesh, [0, 3 + 13.4 * t, 0], 2.4 * i + random(), [length, 0.2 + 0.24 * length, 1.3 * t ** 4, 0.42], color)
    }
  },
  oak(mesh, random) {
    tube(
      mesh,
      (t) => [0.2 * t * t, 7 * t - 1, 0],
      (t) => 0.5 - 0.45 * t + 0.2 * t * t,
      BARK,
      8,
    )
    const limbs = 15
    for (let i = 0; i < limbs; i++) {
      const t = i / (limbs - 1)
      const fork: vec3 = [0, 2.6 + 3 * t, 0]
      const tip = along([0, 5.4 + 5.4 * t + random(), 0], heading(2.4 * i), (3.4 + random()) * Math.sqrt(1.02 - t * t))
      tube(
        mesh,
        (s) => along(vec3.lerp([0, 0, 0], fork, tip, s), [0, -2, 0], s * (1 - s)),
        (s) => 0.17 - 0.12 * s,
        BARK,
        4,
        2,
      )
      foliage(mesh, random, tip, [0, 6, 0], 1.8 + 0.6 * random(), 12, [0.06, 0.098, 0.03])
    }
  },
  palm(mesh, random) {
    const trunk: Path = (t) => [1.4 * t * t, 10.5 * t - 0.5, 0]
    tube(mesh, trunk, (t) => 0.24 - 0.1 * t, [0.17, 0.135, 0.095], 6, 5)
    for (let i = 0; i < 20; i++)
      frond(mesh, trunk(1), 2.4 * i, [3 + random(), 0.7, 1.6 - 0.085 * i, 0.85], [0.065, 0.11, 0.03], 4)
  },
  cactus(mesh, random) {
    const rounded = (radius: number) => (t: number) => radius * Math.sqrt(1.001 - t ** 6)
    const green: vec3 = [0.075, 0.115, 0.055]
    tube(mesh, (t) => [0, 4.9 * t * (2 - t) - 0.4 + 0.1 * t, 0], rounded(0.27), green, 12, 6)
    for (let i = 0; i < 3; i++) {
      const [start, height] = [1.3 + 0.45 * i, 1.1 + random()]
      const arm: Path = (t) =>
        along([0, start + height * t * t * (2.6 - 1.6 * t), 0], heading(2.3 * i), 0.85 * (1 - (1 - t) ** 4))
      tube(mesh, arm, rounded(0.18), green, 8, 6)
    }
  },
  boulder(mesh, random) {
    // A ball, with slices cut off.
    const cuts = Array.from({ length: 22 }, () => ({
      normal: onSphere(random),
      depth: 0.55 + 0.35 * random(),
      tone: 0.8 + 0.4 * random(),
    }))
    mesh.sheet(20, 11, (u, v) => {
      const outward = along([0, Math.cos(0.8 * Math.PI * v), 0], heading(TURN * u), Math.sin(0.8 * Math.PI * v))
      const reachOf = ({ normal, depth }: (typeof cuts)[number]): number =>
        depth / Math.max(vec3.dot(normal, outward), depth / 1.1)
      const cut = cuts.reduce((a, b) => (reachOf(a) < reachOf(b) ? a : b))
      const position = along([0, 0.15, 0], vec3.multiply([0, 0, 0], outward, [1.2, 0.85, 0.95]), reachOf(cut))
      return {
        position,
        normal: along(cut.normal, outward, 0.15),
        color: shaded([0.16, 0.155, 0.145], cut.tone * (1.1 - 0.55 * v)),
      }
    })
  },
  bush(mesh, random) {
    for (let i = 0; i < 5; i++)
      foliage(
        mesh,
        random,
        along([0, 0.35 + 0.1 * i, 0], heading(2.4 * i), 0.6 - 0.12 * i),
        [0, -0.4, 0],
        0.55,
        7,
        [0.07, 0.105, 0.04],
      )
  },
  grass(mesh, random) {
    for (let i = 0; i < 28; i++) {
      const root = along([0, -0.04, 0], heading(2.4 * i), 0.42 * Math.sqrt(random()))
      const side = heading(TURN * random())
      const tip = along(along(root, [0, 1, 0], 0.14 + 0.3 * random() ** 1.5), heading(TURN * random()), 0.2 * random())
      const color = vec3.lerp([0, 0, 0], [0.075, 0.125, 0.035], [0.17, 0.17, 0.07], random() ** 3)
      // Lit nearly as the ground is, so that it melts into it with distance.
      const [normal, cutout] = [along([0, 1, 0], side, 0.25), [0, 0, BLADE]]
      const roots = [-0.016, 0.016].map((offset) => ({
        position: along(root, side, offset),
        color: shaded(color, 0.45),
      }))
      for (const corner of [...roots, { position: tip, color }])
        mesh.indices.push(mesh.add({ ...corner, normal, cutout }))
    }
  },
}

export function builtInMesh(name: BuiltInModel): MeshBuilder {
  const mesh = new MeshBuilder()
  GROWERS[name](mesh, createRandom(1))
  return mesh
}
