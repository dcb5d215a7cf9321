import { createNoise2D } from 'simplex-noise'
import { BoxGeometry, type BufferGeometry, PlaneGeometry, SphereGeometry, TorusKnotGeometry } from 'three'

/** A height field with one steep step, where UVs that are laid from above stretch. */
function cliff(): BufferGeometry {
  const noise = createNoise2D(() => 0.5)
  const geometry = new PlaneGeometry(3.4, 3.4, 96, 96).rotateX(-Math.PI / 2)
  const { position } = geometry.attributes
  for (let i = 0; i < position.count; i++) {
    const [x, z] = [position.getX(i), position.getZ(i)]
    position.setY(i, -Math.tanh(7 * (z + 0.25 * noise(0.5 * x, 3))) + 0.05 * noise(x, z))
  }
  geometry.computeVertexNormals()
  return geometry
}

export const SPECIMENS: BufferGeometry[] = [
  new SphereGeometry(1.7, 64, 32),
  new BoxGeometry(2.4, 2.4, 2.4),
  new TorusKnotGeometry(1.05, 0.4, 200, 32),
  cliff(),
]

/** Sixteen letters on a chequerboard, which show every stretch, turn and mirroring. */
export function lettered(hue: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: 512, height: 512 })
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  Object.assign(context, { font: 'bold 96px sans-serif', textAlign: 'center', textBaseline: 'middle' })
  for (const [i, letter] of [...'FGJKLPQRBCDENSYZ'].entries()) {
    const [column, row] = [i % 4, Math.floor(i / 4)]
    context.fillStyle = `hsl(${hue} 45% ${(column + row) % 2 ? 45 : 62}%)`
    context.fillRect(128 * column, 128 * row, 128, 128)
    context.fillStyle = '#181818'
    context.fillText(letter, 128 * column + 64, 128 * row + 68)
  }
  return canvas
}
