uniform vec3 sunDirection, sunColor, skyLight, groundLight;
uniform vec3 zenithColor, horizonColor, glowColor;
uniform vec3 fogDensity, parallelRay;
uniform float fogFalloff, eyeAltitude;
uniform sampler2D noiseMap;

vec3 rayTo(vec3 fromEye) {
  return parallelRay == vec3(0) ? normalize(fromEye) : parallelRay;
}

// The cloudless sky. At and below the horizon it is the colour of haze, so that far land melts into it.
vec3 skyColor(vec3 direction) {
  float low = 1. / (1. + 7. * max(direction.y, 0.));
  float toward = .5 + .5 * dot(direction, sunDirection);
  toward *= toward;
  toward *= toward;
  return mix(zenithColor, horizonColor, low * (.35 + .65 * low)) + glowColor * (toward * low + toward * toward * toward * toward);
}

// From 0 to 1 toward the edge of the loaded land, which it hides.
float edgeFade(vec2 fromFocus, float viewDistance) {
  return smoothstep(.72, 1., length(fromFocus) / viewDistance);
}

// The share of a surface's light that reaches the eye. The sky's colour makes up the rest.
vec3 clearness(vec3 direction, float range, float fade) {
#ifdef FOG
  // The mean density along the ray, of air that thins exponentially with height. Below height 0 it gets no thicker.
  vec2 ends = max(vec2(eyeAltitude, eyeAltitude + direction.y * range), 0.) * fogFalloff;
  vec2 density = exp(-ends);
  float rise = ends.y - ends.x;
  float air = range * (abs(rise) < .01 ? density.x : (density.x - density.y) / rise);
  return exp(-air * fogDensity) * (1. - fade);
#else
  return vec3(1);
#endif
}

// How much of the sun, and of the sky, a place sees. What is baked is the sun's angle above the skyline: interpolating
// that keeps a shadow's edge smooth between vertices.
vec2 fromBaked(vec2 baked) {
  return vec2(smoothstep(.38, .62, baked.x), baked.y);
}
