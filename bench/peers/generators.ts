import { CreateGroundVertexData } from '@babylonjs/core/Meshes/Builders/groundBuilder'
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData'
import FastNoiseLite from 'fastnoise-lite'
import { createNoise2D } from 'simplex-noise'
import { PlaneGeometry } from 'three'
import { TerrainGenerator } from 'three/addons/generators/TerrainGenerator.js'

// Each builds 65 × 65 vertices with normals, with its corner at (x, z).

export const FBM = { type: 'fbm', octaves: 6, wavelength: 2048, amplitude: 200 } as const
const CELLS = 64
const noise = createNoise2D()

export function plainFbm(x: number, z: number): number {
  let height = 0
  for (
    let i = 0, frequency = 1 / FBM.wavelength, amplitude: number = FBM.amplitude;
    i < FBM.octaves;
    i++, frequency *= 2, amplitude /= 2
  ) {
    height += amplitude * noise(x * frequency, z * frequency)
  }
  return height
}

export function threeTile(x: number, z: number, spacing: number): unknown {
  const geometry = new PlaneGeometry(CELLS * spacing, CELLS * spacing, CELLS, CELLS).rotateX(-Math.PI / 2)
  const { position } = geometry.attributes
  for (let i = 0; i < position.count; i++) position.setY(i, plainFbm(x + position.getX(i), z + position.getZ(i)))
  geometry.computeVertexNormals()
  return geometry
}

export function babylonTile(x: number, z: number, spacing: number): unknown {
  const data = CreateGroundVertexData({ width: CELLS * spacing, height: CELLS * spacing, subdivisions: CELLS })
  const positions = data.positions ?? []
  for (let i = 0; i < positions.length; i += 3) positions[i + 1] = plainFbm(x + positions[i], z + positions[i + 2])
  VertexData.ComputeNormals(positions, data.indices, data.normals)
  return data
}

const fastNoise = new FastNoiseLite()
fastNoise.SetFractalType(FastNoiseLite.FractalType.FBm)
fastNoise.SetFractalOctaves(FBM.octaves)
fastNoise.SetFrequency(1 / FBM.wavelength)

export function fastNoiseTile(x: number, z: number, spacing: number): unknown {
  const row = CELLS + 3
  const heights = new Float32Array(row * row)
  const normals = new Float32Array(3 * row * row)
  for (let j = 0, at = 0; j < row; j++) {
    for (let i = 0; i < row; i++)
      heights[at++] = 2 * FBM.amplitude * fastNoise.GetNoise(x + i * spacing, z + j * spacing)
  }
  for (let at = row + 1; at < row * (row - 1) - 1; at++) {
    const dx = heights[at - 1] - heights[at + 1]
    const dz = heights[at - row] - heights[at + row]
    const scale = 1 / Math.sqrt(dx * dx + dz * dz + 4 * spacing * spacing)
    normals[3 * at] = dx * scale
    normals[3 * at + 1] = 2 * spacing * scale
    normals[3 * at + 2] = dz * scale
  }
  return [heights, normals]
}

const generator = new TerrainGenerator({ segments: CELLS, frequency: 1 / 2048, heightScale: 1300 })

/** It has no offset, so each tile takes another seed. */
export function terrainGeneratorTile(x: number, _z: number, spacing: number): unknown {
  Object.assign(generator.parameters, { seed: x, size: CELLS * spacing })
  return generator.build()
}
