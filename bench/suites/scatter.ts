import type { ScatterInput } from 'triplanar-terrain'
import { exhibit, type Row } from '../measure.ts'
import { createStage } from '../stage.ts'
import { frameTime } from './worlds.ts'

const GENTLE = { type: 'fbm', amplitude: 40 } as const
const SCENES: [what: string, above: number, scatter: ScatterInput[]][] = [
  ['A forest from the air', 250, [{ model: 'pine', density: 0.046, spacing: 3 }]],
  [
    'A forest on foot',
    1.8,
    [
      { model: 'pine', density: 0.028 },
      { model: 'boulder', density: 0.01 },
      { model: 'grass', density: 3 },
    ],
  ],
]

export async function* scatter(): AsyncGenerator<Row> {
  for (const [what, above, rules] of SCENES) {
    const stage = createStage({ seed: 2, shape: GENTLE, scatter: rules })
    stage.moveTo(0, 0, above)
    const full = await frameTime(stage)
    const { instances, scatterCalls } = stage.render.stats
    exhibit(stage.gl, what)
    stage.render.configure({ quality: { scatter: false } })
    const bare = await frameTime(stage)
    stage.close()
    yield {
      what,
      unit: 'ms added to a frame',
      ours: full - bare,
      note: `${instances} instances in ${scatterCalls} draws; ${bare.toFixed(2)} ms without`,
    }
  }
}
