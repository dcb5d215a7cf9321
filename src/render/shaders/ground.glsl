in vec3 fromEye;
#ifdef OFF_GRID
float morph = 0.;
vec4 surfaceUv = vec4(0), vertexUv = vec4(0);
ivec3 patchInfo;
#else
in float morph;
centroid in vec4 surfaceUv;
flat in ivec3 patchInfo;
#if WEIGHT_IMAGES > 0 || defined(BAKED_LIGHT) || defined(DEBUG_WIREFRAME)
centroid in vec4 vertexUv;
#endif
#endif

#define HAS_GROUND_UNIFORMS
uniform vec3 origin, eyeFromOrigin;
uniform vec2 focusFromOrigin;
uniform vec4 noisePhase; // of the origin, in the fine and the coarse noise
uniform sampler2DArray surfaceAtlas, weightAtlas, lightAtlas;

// The bare ground under a pixel: what layer rules and projections read.
struct Ground {
  vec3 position;    // from the origin
  vec3 dpdx, dpdy;  // across one pixel
  float range;      // from the eye
  vec3 normal;
  float slope, altitude, curvature;
  float slopeSpread; // the width, in degrees, over which the slopes that this level cannot show would lie
  vec4 fine, coarse; // noise, from -.5 to .5
};

// Atlas data morphs to the parent's along with the heights.
vec4 readMorphed(sampler2DArray atlas, vec4 uv, int layer, int parentLayer) {
  vec4 own = textureLod(atlas, vec3(uv.xy, layer), 0.);
  if (morph <= 0.) return own;
  return mix(own, textureLod(atlas, vec3(uv.zw, parentLayer), 0.), min(morph, 1.));
}

vec2 noisePlace(Ground g) {
  return g.position.xz + g.altitude * NOISE_SKEW;
}

void readNoise(inout Ground g, vec4 phase) {
#ifdef GROUND_NOISE
  g.fine = texture(noiseMap, noisePlace(g) / FINE_NOISE_PERIOD + phase.xy) - .5;
  g.coarse = texture(noiseMap, noisePlace(g) / COARSE_NOISE_PERIOD + phase.zw) - .5;
#else
  g.fine = g.coarse = vec4(0);
#endif
}

Ground readGround() {
  Ground g;
  g.position = fromEye + eyeFromOrigin;
  g.dpdx = dFdx(fromEye);
  g.dpdy = dFdy(fromEye);
  g.range = length(fromEye);
  g.altitude = fromEye.y + eyeAltitude;

#if defined(OFF_GRID) && !defined(OVER_GROUND)
  vec4 data = vec4(0);
#else
  vec4 data = readMorphed(surfaceAtlas, surfaceUv, patchInfo.x, patchInfo.x + 1);
#endif
  g.normal = normalize(vec3(-data.x, 1., -data.y));
  // Far mountains keep their rock because the slope that this level is too coarse to show is added back. With it, the
  // slope has Rice's distribution; these are its median, and the width of a smoothstep with its deviation.
  float cosine = inversesqrt(1. + dot(data.xy, data.xy) + .6 * data.w);
  g.slopeSpread = 130. * sqrt(data.w) * cosine * cosine;
  // The arc cosine in degrees, within .004 (Abramowitz and Stegun, 4.4.45).
  g.slope = sqrt(saturate(1. - cosine)) * (89.99613 + cosine * (-12.15326 + cosine * (4.254842 - 1.07311 * cosine)));
  g.curvature = data.z;
  readNoise(g, noisePhase);
  return g;
}

#if WEIGHT_IMAGES > 0
// Channels hold the weights of biomes, and after those the shares of paint.
float weightIn(int channel) {
  int layer = patchInfo.x * WEIGHT_IMAGES + (channel >> 2);
  return dot(readMorphed(weightAtlas, vertexUv, layer, layer + WEIGHT_IMAGES), vec4(equal(ivec4(channel & 3), ivec4(0, 1, 2, 3))));
}
#endif

vec2 readBakedLight() {
#ifdef BAKED_LIGHT
  return readMorphed(lightAtlas, vertexUv, patchInfo.x, patchInfo.x + 1).xy;
#else
  return vec2(1);
#endif
}
