in vec3 fromEye;
flat in vec3 tint, hazeClearness, hazeLight;
flat in vec4 situation;
#ifdef CARD
flat in mat3 cardFrame;
#endif

uniform vec3 origin, eyeFromOrigin;

void main() {
  vec3 place = fromEye + eyeFromOrigin;
  Surface s = Surface(place + origin, fromEye, vec3(0), tint, 1., vec3(0));
  // A mesh and its card take complementary pixels while they trade places.
  bool isCardPixel = dither() < situation.z;
#ifdef CARD
  float level = pictureLevel();
  vec4 albedo = readPictures(firstSource, level);
  if (albedo.a < .4 || !isCardPixel) discard;
  s.albedo *= albedo.rgb / albedo.a;
  s.normal = normalize(cardFrame * (2. * readPictures(secondSource, level).xyz - albedo.a));
#else
  s.albedo *= cutOut();
  if (isCardPixel) discard;
  s.normal = normalize(vertexNormal + 1e-20);
#endif
#ifdef SURFACE_HOOK
  surface(s);
#endif

#ifdef DEBUG
  fragColor = vec4(encodeOutput(s.albedo), 1.);
#else
  // Its own caster is a card through its middle, which should shade its far side only.
  vec2 visibility = situation.xy * vec2(sunPastCasters(place + .7 * situation.w * sunDirection), 1.);
  // Some sunlight gets through foliage, or bounces around inside it.
  s.emission += .1 * s.albedo * sunColor * situation.x;
  fragColor = vec4(develop(hazeLight + hazeClearness * lit(s, vec3(0), visibility, 1.)), 1.);
#endif
}
