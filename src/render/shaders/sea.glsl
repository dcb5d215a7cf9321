// The sea has no geometry. Each pixel of ground finds where its own ray crosses the level, so the shoreline is exact
// at any distance and cannot flicker with depth precision.
#ifdef SEA
uniform vec3 seaColor;
uniform float seaLevel, seaClarity, wavePhase;
uniform float eyeDepth; // under the water, or 0

// Metres of water between the eye and the ground.
float waterAlong(Ground g, vec3 direction) {
  float bedDepth = max(seaLevel - g.altitude, 0.);
  if (bedDepth > 0. && eyeDepth > 0.) return g.range;
  return min((bedDepth + eyeDepth) / max(abs(direction.y), 1e-6), g.range);
}

// The share of the bed's light that gets through. It reaches 0, and deep water then fetches no texture.
vec3 bedVisibility(Ground g, float water) {
  float depth = max(seaLevel - g.altitude, 0.);
  // Refraction steepens a ray from the air, so it crosses little more water than the depth.
  float path = (depth + (eyeDepth == 0. ? min(water, 1.5 * depth) : water)) / seaClarity;
  return max(exp(-path * vec3(2.6, .75, .62)) * 1.02 - .02, 0.);
}

vec2 waveSlope(vec2 place, float footprint, float repeats, vec2 drift) {
  float scale = repeats / FINE_NOISE_PERIOD;
  vec2 uv = place * scale + noisePhase.xy * repeats + drift * wavePhase;
  return textureLod(noiseMap, uv * vec2(1, 2), log2(footprint * scale * NOISE_SIDE)).xy - .5;
}

vec3 throughWater(vec3 bed, Ground g, vec3 direction, float water, vec2 visibility) {
  vec3 light = skyLight + sunColor * max(sunDirection.y, 0.) * visibility.x;
  vec3 color = mix(seaColor * light, bed, bedVisibility(g, water));
  if (eyeDepth > 0.) return color;

  float range = g.range - water;
  vec2 place = g.position.xz - direction.xz * water;
  float footprint = range * .001 / sqrt(max(-direction.y, .01));
  // Slow noise bends the ripples, and calms them in patches, which hides their period.
  vec2 windPlace = place / COARSE_NOISE_PERIOD + noisePhase.zw;
  vec4 wind = textureLod(noiseMap, windPlace, 1.);
  vec2 gusts = vec2(textureLod(noiseMap, 5. * windPlace, 1.).w, textureLod(noiseMap, 4. * windPlace.yx, 1.).w);
  place += 45. * wind.w * vec2(1., -.7);
  vec2 slope = .15 * waveSlope(place + 20. * gusts.yx, footprint, 2., vec2(3, 2));
  slope += .19 * waveSlope(place + 20. * gusts, footprint, 9., vec2(-13, 8));
  slope += .18 * waveSlope(place - 20. * gusts.yx, footprint, 7., vec2(9, 5));
  slope *= (.5 + wind.z) / (1. + range / 900.);
  vec3 normal = normalize(vec3(slope.x, 1., slope.y));
  vec3 mirrored = reflect(direction, normal);
  float grazing = 1. - saturate(.06 - dot(direction, normal));
  float fresnel = .02 + .98 * grazing * grazing * grazing * grazing * grazing;
  vec3 surface = mix(color, skyColor(vec3(mirrored.x, abs(mirrored.y) + .04, mirrored.z)), fresnel);
  // Waves too far to see spread the sun's glitter.
  float roughness = .14 + .16 * saturate(range / 1500.);
  surface += sunColor * visibility.x * saturate(sunDirection.y) * specular(normal, -direction, sunDirection, roughness);

  float depth = seaLevel - g.altitude;
  float foam = .4 - .4 * smoothstep(0., .22, depth - .7 * slope.x);
  return mix(color, mix(surface, .8 * light, foam), saturate(depth * 12.));
}
#endif
