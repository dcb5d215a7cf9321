#ifdef CARD
in vec2 cardUv;
flat in float fromAbove;

uniform sampler2DArray firstSource, secondSource; // albedo and normal, both black where the model is not

// Most cards are seen from the side, and fetch once.
vec4 readPictures(sampler2DArray pictures, float level) {
  vec4 side = textureLod(pictures, vec3(cardUv, 0), level);
  return fromAbove == 0. ? side : mix(side, textureLod(pictures, vec3(cardUv, 1), level), fromAbove);
}

float pictureLevel() {
  vec2 texels = fwidth(cardUv) * float(textureSize(firstSource, 0).x);
  return .5 * log2(texels.x * texels.y);
}
#endif
