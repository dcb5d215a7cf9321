export type Rgb = [red: number, green: number, blue: number]

const decode = (value: number): number => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)

/** `#rrggbb` in sRGB as linear light. */
export const linearColor = (hex: string): Rgb =>
  [1, 3, 5].map((at) => decode(Number.parseInt(hex.slice(at, at + 2), 16) / 255)) as Rgb
