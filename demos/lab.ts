import { createWorld } from 'bitecs'
import * as THREE from 'three'
import {
  addMesh,
  addViewer,
  createRenderSystem,
  SlopeLayer,
  TriplanarMaterial,
  TriplanarMesh,
  Viewer,
} from 'triplanar-terrain'
import { Pane } from 'tweakpane'
import { lettered, SPECIMENS } from './lab/specimens.ts'
import { canvas, everyFrame, say } from './shared/page.ts'

const SLIDERS = {
  sharpness: { min: 1, max: 64 },
  scale: { min: 0.05, max: 2 },
  angle: { min: -180, max: 180 },
  offset: { min: 0, max: 1 },
  strength: { min: 0, max: 2 },
  slope: { min: 0, max: 180 },
  transition: { min: 0, max: 90 },
}
const values = {
  sharpness: 16,
  scale: 0.35,
  angle: 0,
  offset: 0,
  strength: 1,
  slope: 45,
  transition: 10,
  space: 'object' as 'object' | 'world',
}
const textures = { level: { albedo: lettered(110) }, steep: { albedo: lettered(25) } }

const world = createWorld()
const viewer = addViewer(world)
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true })
const drawMeshes = createRenderSystem(world, { gl: renderer.getContext(), sky: true })
const camera = new THREE.PerspectiveCamera(30, 1, 1, 200)
const sun = new THREE.DirectionalLight(0xfff0dd, 5)
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xa0b8e0, 0x60603c, 2))
const map = Object.assign(new THREE.CanvasTexture(textures.steep.albedo), {
  colorSpace: THREE.SRGBColorSpace,
  anisotropy: 8,
})
renderer.toneMapping = THREE.ACESFilmicToneMapping
sun.position.set(-0.89, 0.44, 0.13)

const pairs = SPECIMENS.map((geometry, i) => {
  const { attributes, index } = geometry
  const x = 4.6 * (i - 1.5)
  const withUvs = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map, side: THREE.DoubleSide }))
  scene.add(withUvs)
  withUvs.position.set(x, 2.6, 0)
  const arrays = { positions: attributes.position.array, normals: attributes.normal.array, indices: index?.array }
  return { withUvs, triplanar: addMesh(world, arrays, { textures, position: [x, -2.6, 0] }) }
})

function apply(): void {
  const { sharpness, scale, angle, offset, strength, slope, transition, space } = values
  for (const { triplanar: eid } of pairs) {
    TriplanarMesh.write(world, eid, { space })
    TriplanarMaterial.write(world, eid, { sharpness, scale, angle, strength, offset: [offset, offset, offset] })
    SlopeLayer.write(world, eid, {
      layers: [{ texture: 'level' }, { texture: 'steep', slope: { min: slope, blend: transition } }],
    })
  }
}
const pane = new Pane({ title: 'Triplanar' }).on('change', apply)
for (const [key, range] of Object.entries(SLIDERS)) pane.addBinding(values, key as keyof typeof SLIDERS, range)
pane.addBinding(values, 'space', { options: { object: 'object', world: 'world' } })
apply()
say('Above: UV mapping in three.js · Below: the same triangles, triplanar, with layers by slope')

everyFrame((_, time) => {
  renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, devicePixelRatio)
  camera.aspect = canvas.clientWidth / canvas.clientHeight
  camera.position
    .set(-2, 10, 27)
    .multiplyScalar(Math.max(1, 1.7 / camera.aspect))
    .add(new THREE.Vector3(3))
  camera.lookAt(3, 0, 0)
  camera.updateProjectionMatrix()
  for (const { withUvs, triplanar } of pairs) {
    withUvs.rotation.y = 0.7 * Math.sin(time / 3)
    TriplanarMesh.write(world, triplanar, { rotation: withUvs.quaternion.toArray() })
  }

  renderer.render(scene, camera)
  Viewer.write(world, viewer, {
    view: camera.matrixWorldInverse.elements,
    projection: camera.projectionMatrix.elements,
  })
  drawMeshes(world)
  renderer.resetState()
})
