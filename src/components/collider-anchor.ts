import { type AnchorInput, type AnchorValues, anchorSchema } from '../config/followers.ts'
import { validatePatch } from '../config/validate.ts'
import { defineComponent } from './define.ts'

export const [anchorComponent, anchorStore] = defineComponent<AnchorValues, AnchorValues, AnchorInput>({
  name: 'ColliderAnchor',
  view: (values) => values,
  update: (values, patch) => validatePatch(anchorSchema, values, patch, 'ColliderAnchor'),
})
