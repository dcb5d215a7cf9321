// Tries the oversized inputs from the index given on, and prints a line for each.
import { writeSync } from 'node:fs'
import { runInNewContext } from 'node:vm'
import { OVERSIZED } from './oversized.js'

for (const [, attempt] of Object.values(OVERSIZED).slice(Number(process.argv[2]))) {
  let outcome = { name: 'accepted' }
  try {
    await runInNewContext('attempt()', { attempt }, { timeout: 10_000 })
  } catch ({ name, message }) {
    outcome = { name, message: message.slice(0, 300) }
  }
  writeSync(1, `${JSON.stringify(outcome)}\n`)
}
