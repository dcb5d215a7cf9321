import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser'
import { show, TerrainError } from './errors.ts'
import { patchConfig, type TerrainConfig } from './terrain.ts'

/** Reads and validates a config from JSON text, or from its UTF-8 bytes. Comments and trailing commas are allowed. */
export function parseConfig(source: string | Uint8Array): TerrainConfig {
  // The parser would take a byte order mark for a stray symbol.
  const text = (typeof source === 'string' ? source : new TextDecoder().decode(source)).replace(/^\uFEFF/, '')
  if (/[\0\uFFFD]/.test(text)) throw new TerrainError('the config is not UTF-8 text; save it as UTF-8')
  const errors: ParseError[] = []
  const data: unknown = parse(text, errors, { allowTrailingComma: true })
  if (errors.length === 0) return patchConfig(undefined, data)

  const [{ error, offset, length }] = errors
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/)
  const place = `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`
  const problem = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase()
  const found = length > 0 ? show(text.slice(offset, offset + length)) : 'the end of the text'
  throw new TerrainError(`the config is not valid JSON at ${place}: ${problem} at ${found}`)
}
