#ifndef CARD
in vec3 localPosition, vertexNormal, vertexColor, vertexCutout;

// A triangle wave, which levels out where it would be finer than a pixel.
float teeth(float phase) {
  return mix(abs(2. * fract(phase) - 1.), .5, saturate(2. * fwidth(phase) - .4));
}

// Trims a card to a frond or to leaves, as `mesh-builder.ts` numbers them, and returns the colour of what is left.
vec3 cutOut() {
  vec2 uv = vertexCutout.xy;
  float kind = floor(vertexCutout.z + .5);
  vec2 place = localPosition.xz + localPosition.y * NOISE_SKEW + .3 * sin(5. * localPosition.yx);
  vec4 noise = texture(noiseMap, kind == 0. ? .45 * place : kind == 1. ? uv * vec2(.3, 1.1) + .1 * place : uv * vec2(.36, .72) + .05 * place);
  // Twigs slant toward the tip, with needles along them.
  float twigs = 13. * uv.y - 3.2 * abs(uv.x);
  float gaps = teeth(twigs) + .3 * (teeth(22. * abs(uv.x) + 9. * twigs) - .5);

  if (kind == 1. && abs(uv.x) > sqrt(saturate(4. * uv.y * (1. - uv.y))) * (1.2 - .4 * uv.y) * (1.25 - gaps - .45 * noise.y)) discard;
  if (kind == 2. && noise.y < .26 + .8 * dot(vec2(uv.x, 2. * uv.y - 1.), vec2(uv.x, 2. * uv.y - 1.))) discard;
  return vertexColor * (kind == 3. ? 1. : kind == 0. ? .6 + .5 * noise.x + .3 * noise.z : .6 + .8 * noise.x - (kind == 1. ? .5 * gaps - .25 : 0.));
}
#endif
