import { type ParseErrorCode, parse, printParseErrorCode, visit } from 'jsonc-parser'
import { refuse, show, TerrainError } from './errors.ts'
import { patchConfig, type TerrainConfig } from './terrain.ts'

const MAX_LENGTH = 1e7
/** The deepest shape that is allowed nests about half as far. */
const MAX_DEPTH = 1000
const LENIENT = { allowTrailingComma: true }

/** Reads and validates a config from JSON text, or from its UTF-8 bytes. Comments and trailing commas are allowed. */
export function parseConfig(source: string | Uint8Array): TerrainConfig {
  if (source.length > MAX_LENGTH) refuse("the config's length", source.length, `use at most ${MAX_LENGTH}`)
  // The parser would take a byte order mark for a stray symbol.
  const text = (typeof source === 'string' ? source : new TextDecoder().decode(source)).replace(/^\uFEFF/, '')
  if (/[\0\uFFFD]/.test(text)) throw new TerrainError('the config is not UTF-8 text; save it as UTF-8')
  let depth = 0
  const enter = (): void => {
    if (++depth > MAX_DEPTH) refuse("the config's nesting", depth, `use at most ${MAX_DEPTH} levels`)
  }
  const leave = (): number => depth--
  const onError = refuseSyntax.bind(null, text)
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError }, LENIENT)
  return patchConfig(undefined, parse(text, [], LENIENT))
}

function refuseSyntax(text: string, error: ParseErrorCode, offset: number, length: number): never {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/)
  const place = `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`
  const problem = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase()
  const found = length > 0 ? show(text.slice(offset, offset + length)) : 'the end of the text'
  throw new TerrainError(`the config is not valid JSON at ${place}: ${problem} at ${found}`)
}
