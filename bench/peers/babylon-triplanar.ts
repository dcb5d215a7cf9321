import {
  Color4,
  DirectionalLight,
  Engine,
  FreeCamera,
  Material,
  Mesh,
  Scene,
  Texture,
  Vector3,
  VertexData,
} from '@babylonjs/core'
import { TriPlanarMaterial } from '@babylonjs/materials/triPlanar'
import { createContext } from '../measure.ts'
import { ANISOTROPY, FAR, type Peer, type PeerScene, SCALE, TO_SUN } from './scene.ts'

/** Babylon's `TriPlanarMaterial`. It has a texture for each axis, and no layers. */
export async function babylonTriplanar({ mesh, viewer, sets }: PeerScene): Promise<Peer> {
  const gl = createContext()
  const scene = new Scene(new Engine(gl, false))
  scene.useRightHandedSystem = true
  scene.clearColor = new Color4(0, 0, 0, 1)

  const map = (image: HTMLCanvasElement): Texture =>
    Object.assign(new Texture(image.toDataURL(), scene), { anisotropicFilteringLevel: ANISOTROPY })
  const [grass, , rock] = sets
  const material = new TriPlanarMaterial('ground', scene)
  material.tileSize = 1 / SCALE
  material.diffuseTextureX = material.diffuseTextureZ = map(rock.albedo)
  material.normalTextureX = material.normalTextureZ = map(rock.normal)
  material.diffuseTextureY = map(grass.albedo)
  material.normalTextureY = map(grass.normal)
  material.specularColor.set(0, 0, 0)
  material.sideOrientation = Material.CounterClockWiseSideOrientation

  const ground = new Mesh('ground', scene)
  Object.assign(new VertexData(), mesh).applyToMesh(ground)
  ground.material = material
  new DirectionalLight('sun', new Vector3(...TO_SUN).negate(), scene).intensity = 2
  const camera = new FreeCamera('camera', new Vector3(...viewer.position), scene)
  Object.assign(camera, { fov: (viewer.fov * Math.PI) / 180, minZ: viewer.near, maxZ: FAR })
  camera.setTarget(new Vector3(...(viewer.target ?? [0, 0, 0])))
  await scene.whenReadyAsync()
  return { gl, draw: () => scene.render() }
}
