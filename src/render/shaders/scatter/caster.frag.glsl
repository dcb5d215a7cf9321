in vec3 cardUv;

uniform sampler2DArray firstSource;

void main() {
  if (mix(texture(firstSource, vec3(cardUv.xy, 0)).a, texture(firstSource, vec3(cardUv.xy, 1)).a, cardUv.z) < .45) discard;
}
