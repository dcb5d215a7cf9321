/** Mixes two 32-bit integers into one, with MurmurHash3's finalizer. */
export function hash(a: number, b: number): number {
  let h = (Math.imul(a, 0x9e3779b1) + b) | 0
  h = Math.imul(h ^ (h >>> 16), 0x85ebca6b)
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35)
  return h ^ (h >>> 16)
}

/** A hash as a number from 0 up to 1. */
export const unit = (hashed: number): number => (hashed >>> 0) / 2 ** 32

/** `7` and `"7"` are the same seed. */
export function hashSeed(seed: number | string): number {
  let h = 1
  for (const character of String(seed)) h = hash(h, character.codePointAt(0) ?? 0)
  return h
}

export function createRandom(seed: number): () => number {
  let count = 0
  return () => unit(hash(seed, ++count))
}
