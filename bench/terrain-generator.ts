// three.js's TerrainGenerator with its own defaults and material, under a sun with shadows, for the gallery to compare.
import { TerrainGenerator } from 'three/addons/generators/TerrainGenerator.js'
import * as THREE from 'three/webgpu'
import { nextFrame } from './measure.ts'

async function draw(): Promise<void> {
  const renderer = new THREE.WebGPURenderer({
    canvas: document.querySelector('canvas') ?? undefined,
    forceWebGL: true,
    antialias: true,
  })
  renderer.setSize(innerWidth, innerHeight)
  renderer.toneMapping = THREE.ACESFilmicToneMapping
  renderer.shadowMap.enabled = true
  await renderer.init()

  const generator = new TerrainGenerator({ size: 900, segments: 1024 })
  const sun = new THREE.DirectionalLight(0xfff0dd, 5)
  sun.position.set(-534, 264, 78)
  sun.castShadow = true
  sun.shadow.mapSize.set(4096, 4096)
  sun.shadow.normalBias = 0.6
  Object.assign(sun.shadow.camera, { left: -500, right: 500, top: 500, bottom: -500, far: 1400 })
  const scene = new THREE.Scene().add(generator.build(), sun, new THREE.HemisphereLight(0xa0b8e0, 0x60603c, 1.6))
  scene.background = new THREE.Color(0xb4c8e0)
  scene.fog = new THREE.Fog(0xb4c8e0, 100, 900)

  const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight, 1, 2000)
  camera.position.set(0, 60, 300)
  camera.lookAt(0, 15, 80)
  for (let frame = 0; frame < 3; frame++) {
    renderer.render(scene, camera)
    await nextFrame()
  }
}

Object.assign(window, { report: draw() })
