// The shadows of scatter and volumes. Those of the height grid are baked.
#ifdef SHADOW_MAPS
uniform highp sampler2DShadow nearShadowMap, farShadowMap;
uniform mat4 nearShadowMatrix, farShadowMatrix;

// The share of the sun that a map lets through, and how much of that answer counts, which fades at the map's rim.
vec2 readShadow(highp sampler2DShadow map, mat4 matrix, vec3 place) {
  vec3 clip = (matrix * vec4(place, 1.)).xyz;
  float inside = saturate(6. * (.92 - max(abs(clip.x), max(abs(clip.y), abs(clip.z)))));
  if (inside == 0.) return vec2(1, 0);
  return vec2(textureLod(map, .5 + .5 * clip, 0.), inside);
}
#endif

// `place` is from the origin.
float sunPastCasters(vec3 place) {
#ifdef SHADOW_MAPS
  vec2 near = readShadow(nearShadowMap, nearShadowMatrix, place);
  if (near.y == 1.) return near.x;
  vec2 far = readShadow(farShadowMap, farShadowMatrix, place + sunDirection);
  return mix(mix(1., far.x, far.y), near.x, near.y);
#else
  return 1.;
#endif
}
