// Writes dist/schema.json from the schema that validates configs.
import { writeFileSync } from 'node:fs'
import { toJsonSchema } from '@valibot/to-json-schema'
import { terrainSchema } from '../dist/config/terrain.js'

// Functions, images and checks across keys have no form in JSON Schema.
const schema = toJsonSchema(terrainSchema, { typeMode: 'input', errorMode: 'ignore' })
writeFileSync(
  new URL('../dist/schema.json', import.meta.url),
  JSON.stringify({ title: 'triplanar-terrain config', ...schema }),
)
