import { partialTriplanar, type Triplanar, type TriplanarInput, triplanar } from '../config/material.ts'
import { patchConfig } from '../config/terrain.ts'
import { validate, validatePatch } from '../config/validate.ts'
import { defineComponent } from './define.ts'
import { type Clearable, type MaterialEntry, overrideOf, withoutCleared } from './material-owner.ts'
import { ownOverride, setOverride, triplanarUnder } from './overrides.ts'
import { reconfigure } from './terrain-record.ts'

const name = 'TriplanarMaterial'

export const [
  /** How textures are projected. On a chunk it overrides the terrain's, for that square and the finer chunks in it. */
  TriplanarMaterial,
  triplanarStore,
] = defineComponent<MaterialEntry<Triplanar>, Triplanar, Clearable<TriplanarInput>>({
  name,
  view: (entry) => ('own' in entry ? entry.own : triplanarUnder(entry.terrain, overrideOf(entry))),
  update(entry, patch) {
    if (!entry || 'own' in entry) return { own: validatePatch(triplanar, entry?.own, patch, name) }
    const { terrain, square } = entry
    if (square) {
      const { triplanar: current, lists } = ownOverride(terrain, square)
      const keys = validate(partialTriplanar, withoutCleared(current, patch, name), name)
      setOverride(terrain, square, { triplanar: keys, lists })
    } else {
      const values = validate(triplanar, withoutCleared(terrain.config.triplanar, patch, name), name)
      reconfigure(terrain, patchConfig(terrain.config, { triplanar: values }))
    }
    return entry
  },
})
