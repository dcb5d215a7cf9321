import { createWorld } from 'bitecs'
import * as THREE from 'three'
import { addTerrain, addViewer, createRenderSystem, heightAt, TerrainSystem, Viewer } from 'triplanar-terrain'
import { canvas, everyFrame } from './shared/page.ts'

const world = createWorld()
const terrain = addTerrain(world, { seed: 3 })
const ground = heightAt(world, terrain, 0, 0)

const renderer = new THREE.WebGLRenderer({ canvas, antialias: true })
const camera = new THREE.PerspectiveCamera(60, 1, 0.5, 40000)
const knot = new THREE.Mesh(
  new THREE.TorusKnotGeometry(14, 4, 160, 24),
  new THREE.MeshStandardMaterial({ color: 0xd9482b }),
)
const sun = new THREE.DirectionalLight(0xfff0dd, 6)
const scene = new THREE.Scene().add(knot, sun, new THREE.HemisphereLight(0xa0b8e0, 0x60603c, 2))
renderer.toneMapping = THREE.ACESFilmicToneMapping
knot.position.y = ground + 8
sun.position.set(-0.89, 0.44, 0.13)

const viewer = addViewer(world)
const drawTerrain = createRenderSystem(world, { gl: renderer.getContext(), sky: true })

function resize(): void {
  renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, devicePixelRatio)
  camera.aspect = canvas.clientWidth / canvas.clientHeight
  camera.updateProjectionMatrix()
}
resize()
addEventListener('resize', resize)

everyFrame((_, time) => {
  camera.position.set(90 * Math.sin(time / 6), ground + 40, 90 * Math.cos(time / 6))
  camera.lookAt(0, ground + 22, 0)
  knot.rotation.x = time / 2

  renderer.render(scene, camera)
  Viewer.write(world, viewer, {
    view: camera.matrixWorldInverse.elements,
    projection: camera.projectionMatrix.elements,
  })
  drawTerrain(TerrainSystem(world))
  renderer.resetState()
})
