import type { World } from 'bitecs'
import { addViewer, heightAt, Terrain, Viewer } from 'triplanar-terrain'
import { Controls } from '../shared/controls.ts'
import { canvas } from '../shared/page.ts'
import { sightOf } from './worlds.ts'

const KEY = 'triplanar-terrain sculpt camera'

export class Camera {
  readonly viewer: number
  position = [0, 0, 0]
  readonly #controls = new Controls(canvas)

  constructor(readonly world: World) {
    this.viewer = addViewer(world)
  }

  /** Looks north and down at the terrain. */
  frame(terrain: number): void {
    const { x, z, reach } = sightOf(Terrain.read(this.world, terrain))
    const [middle, below] = [z, z + reach].map((at) => heightAt(this.world, terrain, x, at))
    this.position = [x, Math.max(middle + 0.45 * reach, below + 0.2 * reach), z + reach]
    this.#controls.yaw = 0
    this.#controls.pitch = Math.atan2(middle - this.position[1], reach)
  }

  /** Returns to where the page was last left, and keeps that place from now on. */
  resume(isSameTerrain: boolean): void {
    const controls = this.#controls
    addEventListener('pagehide', () =>
      localStorage.setItem(KEY, JSON.stringify([controls.yaw, controls.pitch, ...this.position])),
    )
    const kept = isSameTerrain && localStorage.getItem(KEY)
    if (kept) [controls.yaw, controls.pitch, ...this.position] = JSON.parse(kept)
  }

  /** It flies faster the higher it is, and stays above the ground. */
  update(terrain: number, seconds: number): void {
    const { position } = this
    const ground = heightAt(this.world, terrain, position[0], position[2])
    position[1] = Math.max(position[1], ground + 2)
    Viewer.write(this.world, this.viewer, this.#controls.move(position, (20 + position[1] - ground) * seconds))
  }
}
