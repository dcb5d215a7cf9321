in vec3 fromEye;
flat in vec3 tint;
flat in vec4 situation;

uniform vec3 origin, eyeFromOrigin;
uniform vec2 focusFromOrigin;
uniform float viewDistance;

#ifdef CARD
in vec3 cardUv;
flat in mat3 cardFrame;
uniform sampler2DArray firstSource, secondSource;

vec4 bothViews(sampler2DArray pictures) {
  return mix(texture(pictures, vec3(cardUv.xy, 0)), texture(pictures, vec3(cardUv.xy, 1)), cardUv.z);
}
#endif

void main() {
  Surface s = Surface(fromEye + eyeFromOrigin + origin, fromEye, vec3(0), tint, 1., vec3(0));
  // A mesh and its card take complementary pixels while they trade places.
  bool isCardPixel = dither() < situation.z;
#ifdef CARD
  // The pictures are black where they are empty, so their mipmaps are premultiplied.
  vec4 albedo = bothViews(firstSource), facing = bothViews(secondSource);
  if (albedo.a < .4 || !isCardPixel) discard;
  s.albedo *= albedo.rgb / albedo.a;
  s.normal = normalize(cardFrame * (2. * facing.xyz / facing.a - 1.));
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
  float range = length(fromEye);
  vec3 direction = parallelRay == vec3(0) ? fromEye / range : parallelRay;
  vec3 place = fromEye + eyeFromOrigin;
  // Its own caster is a card through its middle, which should shade its far side only.
  vec2 visibility = fromBaked(situation.xy) * vec2(sunPastScatter(place + .7 * situation.w * sunDirection), 1.);
  // Some sunlight gets through foliage, or bounces around inside it.
  s.emission += .1 * s.albedo * sunColor * fromBaked(situation.xy).x;
  fragColor = vec4(develop(throughHaze(lit(s, -direction, visibility), direction, range, edgeFade(place.xz - focusFromOrigin, viewDistance))), 1.);
#endif
}
