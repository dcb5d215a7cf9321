import RAPIER from '@dimforge/rapier3d-compat'
import { createWorld } from 'bitecs'
import * as THREE from 'three'
import {
  addTerrain,
  addViewer,
  createRenderSystem,
  Grounded,
  scatterIn,
  surfaceAt,
  TerrainSystem,
  Viewer,
} from 'triplanar-terrain'
import { alpine } from 'triplanar-terrain/presets'
import { createRapierSystem } from 'triplanar-terrain/rapier'
import { Controls } from './shared/controls.ts'
import { canvas, everyFrame, say } from './shared/page.ts'

const MAX_BALLS = 40
const STEP = 1 / 60

const world = createWorld()
const terrain = addTerrain(world, { ...alpine, seed: 3 })
// The walk starts beside the highest pine nearby, so that there is a hill to throw things down.
const [{ positions: pines }] = scatterIn(world, terrain, { min: [-900, -1500], max: [0, -600] }, ['pine'])
const highest = pines.indexOf(Math.max(...pines.filter((_, i) => i % 3 === 1)))
const start = [pines[highest - 1] + 5, pines[highest], pines[highest + 1] + 5]
const player = addViewer(world, { position: start })
Grounded.write(world, player, { offset: 1.7 })

await RAPIER.init()
const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 })
const ground = createRapierSystem(world, { RAPIER, physics })

const renderer = new THREE.WebGLRenderer({ canvas, antialias: true })
const camera = new THREE.PerspectiveCamera(60, 1, 0.2, 40000)
const sun = new THREE.DirectionalLight(0xfff0dd, 5)
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xa0b8e0, 0x60603c, 2))
const drawTerrain = createRenderSystem(world, { gl: renderer.getContext(), sky: true })
const controls = new Controls(canvas)
const ball = new THREE.Mesh(
  new THREE.IcosahedronGeometry(0.4, 1),
  new THREE.MeshStandardMaterial({ color: 0xd9482b, flatShading: true }),
)
const balls: { body: RAPIER.RigidBody; mesh: THREE.Mesh }[] = []
sun.position.set(-0.89, 0.44, 0.13)
renderer.toneMapping = THREE.ACESFilmicToneMapping

function throwBall(): void {
  const [x, y, z] = controls.forward
  const body = physics.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...camera.position.toArray())
      .setLinvel(16 * x, 16 * y + 3, 16 * z)
      .setCcdEnabled(true),
  )
  physics.createCollider(RAPIER.ColliderDesc.ball(0.4).setRestitution(0.5), body)
  ground.follow(body)
  const mesh = ball.clone()
  scene.add(mesh)
  balls.push({ body, mesh })
  for (const oldest of balls.splice(0, balls.length - MAX_BALLS)) {
    physics.removeRigidBody(oldest.body)
    scene.remove(oldest.mesh)
  }
}
canvas.addEventListener('dblclick', throwBall)
addEventListener('keydown', ({ code }) => code === 'Space' && throwBall())

let simulated = 0
everyFrame((step, time) => {
  for (; simulated < time; simulated += STEP) {
    ground(world)
    physics.step()
  }
  for (const { body, mesh } of balls) {
    mesh.position.copy(body.translation())
    mesh.quaternion.copy(body.rotation())
  }

  Viewer.write(world, player, { position: controls.move([...Viewer.read(world, player).position], 5 * step).position })
  TerrainSystem(world)
  const [x, y, z] = Viewer.read(world, player).position
  if (canvas.width !== canvas.clientWidth || canvas.height !== canvas.clientHeight)
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false)
  camera.aspect = canvas.width / canvas.height
  camera.updateProjectionMatrix()
  camera.position.set(x, y, z)
  camera.rotation.set(controls.pitch, -controls.yaw, 0, 'YXZ')

  renderer.render(scene, camera)
  Viewer.write(world, player, {
    view: camera.matrixWorldInverse.elements,
    projection: camera.projectionMatrix.elements,
  })
  drawTerrain(world)
  renderer.resetState()

  const { layers, slope } = surfaceAt(world, terrain, x, z)
  const [[underfoot]] = Object.entries(layers).sort((a, b) => b[1] - a[1])
  say(`Underfoot: ${underfoot}, ${slope.toFixed(0)}°\nDrag to look · WASD to walk · Space or a double tap to throw`)
})
