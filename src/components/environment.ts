import type { EntityId, World } from 'bitecs'
import { type EnvironmentInput, type EnvironmentValues, environmentSchema } from '../config/environment.ts'
import { validatePatch } from '../config/validate.ts'
import { defineComponent } from './define.ts'

const patchEnvironment = (current: EnvironmentValues | undefined, patch: unknown): EnvironmentValues =>
  validatePatch(environmentSchema, current, patch, 'the environment')

export const [
  /** Sun, sky, fog and sea. A world without one has the defaults. */
  Environment,
  environmentStore,
] = defineComponent<EnvironmentValues, EnvironmentValues, EnvironmentInput>({
  name: 'Environment',
  view: (values) => values,
  update: patchEnvironment,
})

const defaults = patchEnvironment(undefined, {})

/** The values of the first entity to have one. */
export function environmentOf(world: World): EnvironmentValues {
  return environmentStore(world).entries.values().next().value ?? defaults
}

export function addEnvironment(world: World, values: EnvironmentInput = {}): EntityId {
  const entry = patchEnvironment(undefined, values)
  return environmentStore(world).spawn(() => entry)
}
