import { beforeAll, expect, test } from 'vitest'
import { OVERSIZED } from './alone/oversized.js'
import { program } from './alone/run.js'

const cases = Object.entries(OVERSIZED).map(([what, [subject]], index) => [what, subject, index])
const outcomes = []

// One process tries them all. If an input kills it, another takes over from the next.
beforeAll(async () => {
  const run = await program('refusals')
  while (outcomes.length < cases.length) {
    const { stdout, stderr, status, signal } = run(outcomes.length)
    outcomes.push(...(stdout.match(/.+/g) ?? []).map((line) => JSON.parse(line)))
    if (status !== 0) outcomes.push({ name: signal, message: stderr.match(/.*error.*/i)?.[0] })
  }
}, 180_000)

test.each(cases)('%s: past the limit comes a refusal, within 256 MB of heap and 10 s', (_, subject, index) => {
  expect(outcomes[index]).toEqual({ name: 'TerrainError', message: expect.stringMatching(subject) })
})
