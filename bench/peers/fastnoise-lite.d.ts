declare module 'fastnoise-lite' {
  export default class FastNoiseLite {
    static FractalType: { FBm: string }
    SetFractalType(type: string): void
    SetFractalOctaves(octaves: number): void
    SetFrequency(frequency: number): void
    GetNoise(x: number, y: number): number
  }
}
