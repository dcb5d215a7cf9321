import type { World } from 'bitecs'

/** Parts of `TerrainSystem` that only a program with their component needs. */
export const optionalPasses: Partial<Record<'groundEntities' | 'streamColliders', (world: World) => void>> = {}

/** Ties passes to a component, so that a bundle has them if, and only if, it imports that. */
export function withPass<T>(component: T, passes: typeof optionalPasses): T {
  Object.assign(optionalPasses, passes)
  return component
}
