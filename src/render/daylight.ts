import { vec3 } from 'gl-matrix'
import type { EnvironmentValues } from '../config/environment.ts'
import { DEGREES, ease } from '../land/math.ts'
import { linearColor, type Rgb } from './color.ts'

/** Linear colours, in which 1 lights a white surface to white. Each key is a uniform. */
export interface Daylight {
  sunDirection: Rgb
  sunColor: Rgb
  skyLight: Rgb
  groundLight: Rgb
  zenithColor: Rgb
  horizonColor: Rgb
  glowColor: Rgb
  /** Extinction a metre at height 0, for each channel. */
  fogDensity: Rgb
  fogFalloff: number
  cloudCover: number
  seaColor: Rgb
  seaClarity: number
  exposure: number
}

const scaled = (color: Rgb, by: number): Rgb => vec3.scale([0, 0, 0], color, by) as Rgb
const mixed = (a: Rgb, b: Rgb, t: number): Rgb => vec3.lerp([0, 0, 0], a, b, t) as Rgb

/** Optical depth of the air straight up. Blue scatters most, which reddens a low sun. */
const AIR: Rgb = [0.05, 0.095, 0.2]

export function daylightOf({ sun, ambient, sky, fog, sea, exposure }: EnvironmentValues): Daylight {
  const [azimuth, elevation] = [sun.azimuth / DEGREES, sun.elevation / DEGREES]
  const rise = Math.sin(elevation)
  const airMass = 1 / (Math.max(rise, 0) + 0.07)
  const sunlight = AIR.map((depth) => 2.35 * Math.exp(-depth * airMass) * ease(sun.elevation / 3 + 1)) as Rgb

  const noon = ease(sun.elevation / 24)
  const day = 0.02 + 0.98 * ease((sun.elevation + 10) / 16)
  const byHour = (dusk: Rgb, midday: Rgb): Rgb => scaled(mixed(dusk, midday, noon), day)
  const skyLight = byHour([0.2, 0.22, 0.36], [0.36, 0.47, 0.66])
  const sunColor = scaled(sun.color ? linearColor(sun.color) : sunlight, sun.intensity)
  const bounce = vec3.multiply([0, 0, 0], sunColor, scaled([0.2, 0.19, 0.13], Math.max(rise, 0.1))) as Rgb
  const fogColor = fog !== false && fog.color !== undefined ? linearColor(fog.color) : null

  return {
    sunDirection: [Math.sin(azimuth) * Math.cos(elevation), rise, -Math.cos(azimuth) * Math.cos(elevation)],
    sunColor,
    skyLight: scaled(ambient.color ? linearColor(ambient.color) : skyLight, ambient.intensity),
    groundLight: scaled(ambient.color ? linearColor(ambient.color) : mixed(bounce, skyLight, 0.2), ambient.intensity),
    zenithColor: byHour([0.06, 0.11, 0.27], [0.075, 0.19, 0.52]),
    horizonColor: fogColor ?? byHour([0.52, 0.42, 0.42], [0.5, 0.64, 0.82]),
    glowColor: fogColor ? [0, 0, 0] : scaled(sunlight, 0.5 - 0.36 * noon),
    fogDensity: scaled(fogColor ? [1, 1, 1] : [0.72, 0.95, 1.33], fog ? 1 / fog.distance : 0),
    fogFalloff: fog ? 1 / fog.height : 0,
    cloudCover: sky ? sky.clouds : 0,
    seaColor: sea ? linearColor(sea.color) : [0, 0, 0],
    seaClarity: sea ? sea.clarity : 1,
    exposure,
  }
}
