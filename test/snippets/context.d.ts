// What the manual's snippets leave to the reader's own program. Every name of the library is imported for them.
import type * as Rapier from '@dimforge/rapier3d-compat'
import type * as bitecs from 'bitecs'
import type REGL from 'regl'
import type * as THREE from 'three'
import type { ChunkMesh, ChunkValues } from 'triplanar-terrain'

declare global {
  const world: bitecs.World, otherWorld: bitecs.World, Spawner: object
  const terrain: number, viewer: number, environment: number, eid: number
  const x: number, y: number, z: number, unit: { x: number; z: number }
  const canvas: HTMLCanvasElement, bytes: Uint8Array, view: Float32Array, projection: Float32Array
  const { addComponent, observe, onAdd, onRemove, onSet }: typeof bitecs
  const RAPIER: typeof Rapier, physics: Rapier.World, body: Rapier.RigidBody
  const createREGL: typeof REGL, gl: WebGL2RenderingContext
  const renderer: THREE.WebGLRenderer, camera: THREE.PerspectiveCamera, threeGeometry: THREE.BufferGeometry
  const scene: THREE.Scene & { fog: THREE.FogExp2 }, sun: THREE.DirectionalLight, ambient: THREE.AmbientLight
  function myShape(x: number, z: number): number
  function rebuild(mesh: ChunkMesh): void
  function forget(chunk: ChunkValues): void
  function drawYourScene(): void
}
