import * as v from 'valibot'
import { choice, color, type Frozen, fraction, height, number, object } from './fields.ts'

/** A part that `false` switches off, and `true` gives with its defaults. */
function switchable<const T extends v.ObjectEntries>(entries: T) {
  const settings = object(entries)
  const on = v.pipe(
    v.literal(true),
    v.transform(() => v.parse(settings, {})),
  )
  return v.optional(
    v.lazy((input) => (input === false ? v.literal(false) : input === true ? on : settings)),
    true,
  )
}

const intensity = v.optional(number(0, 100), 1)

export const environmentSchema = object({
  /** Colours left out follow the sun's elevation. */
  sun: v.optional(
    object({
      /** Degrees clockwise from north. */
      azimuth: v.optional(number(-3600, 3600), 262),
      elevation: v.optional(number(-90, 90), 26),
      color: v.optional(color),
      intensity,
    }),
    {},
  ),
  ambient: v.optional(object({ color: v.optional(color), intensity }), {}),
  sky: switchable({ clouds: v.optional(fraction, 0.5) }),
  fog: switchable({
    /** Metres of air, at height 0, that hide 63% of what lies behind. */
    distance: v.optional(number(1, 1e9), 26000),
    /** Metres of rise over which the air thins to 37%. */
    height: v.optional(number(1, 1e9), 2400),
    color: v.optional(color),
  }),
  /** Drawn where there is a level: this one, or else the terrain's `seaLevel`. */
  sea: switchable({
    level: v.optional(height),
    color: v.optional(color, '#0b3c55'),
    /** Metres of water through which the bed still shows. */
    clarity: v.optional(number(0.01, 1e4), 14),
    waveSpeed: v.optional(number(0, 100), 1),
  }),
  exposure: v.optional(number(0, 100), 1),
  toneMapping: v.optional(choice(['filmic', 'none']), 'filmic'),
})

export type EnvironmentInput = Frozen<v.InferInput<typeof environmentSchema>>
export type EnvironmentValues = Frozen<v.InferOutput<typeof environmentSchema>>
