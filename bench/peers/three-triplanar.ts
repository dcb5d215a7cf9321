import {
  acos,
  degrees,
  float,
  mix,
  normalLocal,
  positionLocal,
  smoothstep,
  texture,
  transformNormalToView,
  triplanarTexture,
  vec3,
} from 'three/tsl'
import * as THREE from 'three/webgpu'
import { createContext, HEIGHT, WIDTH } from '../measure.ts'
import { ANISOTROPY, FAR, type Peer, type PeerScene, SCALE, TO_SUN } from './scene.ts'

type Vector = THREE.Node<'vec3'>

function projected(image: HTMLCanvasElement, colorSpace: THREE.ColorSpace): Vector {
  const map = new THREE.CanvasTexture(image)
  Object.assign(map, { colorSpace, anisotropy: ANISOTROPY, wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping })
  return (triplanarTexture(texture(map), null, null, float(SCALE)) as unknown as THREE.Node<'vec4'>).xyz
}

/** Layers of three.js's `triplanarTexture` under its cheapest lit material, on its WebGL2 backend. */
export async function threeTriplanar({ mesh, viewer, layers, sets }: PeerScene): Promise<Peer> {
  const gl = createContext()
  const renderer = new THREE.WebGPURenderer({ canvas: gl.canvas, context: gl, forceWebGL: true })
  // Any other output space costs it a second pass over the screen.
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace
  await renderer.init()

  const slope = degrees(acos(normalLocal.normalize().y))
  let color = projected(sets[0].albedo, THREE.SRGBColorSpace)
  let bump = projected(sets[0].normal, THREE.NoColorSpace)
  for (let i = 1; i < layers.length; i++) {
    const { min = 0, blend = 0 } = layers[i].slope ?? layers[i].altitude ?? {}
    const cover = smoothstep(min - blend / 2, min + blend / 2, layers[i].slope ? slope : positionLocal.y)
    color = mix(color, projected(sets[i].albedo, THREE.SRGBColorSpace), cover)
    bump = mix(bump, projected(sets[i].normal, THREE.NoColorSpace), cover)
  }
  const material = new THREE.MeshLambertNodeMaterial()
  material.colorNode = color
  material.normalNode = transformNormalToView(normalLocal.add(vec3(bump.x.sub(0.5), 0, bump.y.sub(0.5)))).normalize()

  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(mesh.positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(mesh.normals, 3))
    .setIndex(new THREE.BufferAttribute(mesh.indices, 1))
  const sun = new THREE.DirectionalLight(0xffffff, 8)
  sun.position.set(...TO_SUN)
  const scene = new THREE.Scene().add(new THREE.Mesh(geometry, material), sun, new THREE.AmbientLight(0xffffff, 2))
  const camera = new THREE.PerspectiveCamera(viewer.fov, WIDTH / HEIGHT, viewer.near, FAR)
  camera.position.set(...viewer.position)
  camera.lookAt(...(viewer.target ?? [0, 0, 0]))
  return { gl, draw: () => renderer.render(scene, camera) }
}
