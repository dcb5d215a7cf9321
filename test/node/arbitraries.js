import fc from 'fast-check'

const between = (min, max) => fc.double({ min, max, noNaN: true })
/** Spread evenly over the powers of ten, with both ends. */
const scale = (min, max) => fc.integer({ min: 4 * min, max: 4 * max }).map((power) => 10 ** (power / 4))
const whole = (min, max) => fc.integer({ min, max })
const some = (required, optional) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true })
const kind = (type, required, optional) => some({ type: fc.constantFrom(...type.split(' ')), ...required }, optional)

const height = fc.oneof(whole(-500, 500), between(-1e6, 1e6))
const wavelength = scale(-2, 7)
const share = whole(0, 10).map((tenths) => tenths / 10)

const { shape } = fc.letrec((tie) => ({
  shape: fc.oneof(
    { maxDepth: 2 },
    kind(
      'fbm ridged billow',
      {},
      { octaves: whole(1, 16), wavelength, amplitude: height, gain: share, lacunarity: between(1, 8) },
    ),
    height,
    kind('dunes', {}, { wavelength, amplitude: height, angle: whole(-360, 360) }),
    kind('warp', { shape: tie('shape') }, { amount: scale(-2, 5), wavelength }),
    kind('erode', { shape: tie('shape') }, { wavelength, strength: between(0, 4), octaves: whole(1, 8) }),
    kind('terrace', { shape: tie('shape') }, { step: scale(-2, 5), sharpness: share }),
    kind('curve', {
      shape: tie('shape'),
      points: fc
        .uniqueArray(fc.tuple(whole(-500, 500), height), { minLength: 2, maxLength: 5, selector: ([input]) => input })
        .map((points) => points.toSorted(([a], [b]) => a - b)),
    }),
    kind('sum', { shapes: fc.array(tie('shape'), { minLength: 1, maxLength: 3 }) }),
    kind('mask', { mask: tie('shape'), inside: tie('shape') }, { outside: tie('shape') }),
  ),
}))

const range = (bound) => some({}, { min: bound, blend: fc.constantFrom(0, 5, 1e6), ragged: fc.constantFrom(0, 5, 1e6) })
const layer = some(
  { texture: fc.constantFrom('grass', 'rock', 'snow') },
  {
    slope: range(whole(0, 180)),
    altitude: range(height),
    curvature: range(whole(-360, 360)),
    patches: some({}, { size: scale(-1, 6), cover: share, blend: share }),
  },
)
const layers = fc.array(layer, { minLength: 1, maxLength: 8 })
const biome = some(
  { name: fc.constantFrom(...'abcd') },
  { shape, layers, climate: some({}, { temperature: share, moisture: share }) },
)

/** Valid configs, out to the ends of every range. */
export const configs = some(
  { shape },
  {
    seed: fc.oneof(fc.integer(), fc.string()),
    cellSize: scale(-2, 3),
    layers,
    biomes: fc.uniqueArray(biome, { maxLength: 3, selector: ({ name }) => name }),
    caves: some({}, { size: scale(-2, 4), spacing: scale(0, 6), depth: scale(0, 5), openings: share, arches: share }),
    biomeSize: scale(1, 6),
    biomeBlend: scale(0, 6),
  },
)

export const coordinates = fc.oneof(whole(-1000, 1000), whole(-1e7, 1e7)).map((metres) => metres + 0.25)

export const nearby = fc.tuple(whole(-70, 70), whole(-20, 60), whole(-70, 70))
const brush = { center: nearby, radius: whole(1, 30), hardness: share }

export const strokes = fc.oneof(
  some({ tool: fc.constantFrom('raise', 'lower'), ...brush, amount: whole(1, 30) }),
  some({ tool: fc.constantFrom('flatten', 'smooth'), ...brush, strength: share }),
  some({ tool: fc.constant('paint'), ...brush, strength: share, layer: fc.constantFrom('grass', 'rock', null) }),
  some({ tool: fc.constantFrom('clearScatter', 'restoreScatter'), ...brush }),
  some({ tool: fc.constantFrom('dig', 'fill'), center: nearby, radius: whole(2, 12) }, { to: nearby }),
)
