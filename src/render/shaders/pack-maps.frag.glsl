in vec2 clipPosition;

// Albedo and height, or normal and roughness. Without a second image, the first one's alpha stands for it.
uniform sampler2D firstSource, secondSource;
uniform bool isAlbedo, hasSecond;
uniform float green;

out vec4 texel;

void main() {
  vec2 uv = .5 + .5 * clipPosition;
  vec4 first = texture(firstSource, uv);
  float second = hasSecond ? texture(secondSource, uv).r : first.a;
  if (isAlbedo) {
    // Heights are centred on their mean, so that an opaque image is level and no texture wins by its offset alone.
    float mean = hasSecond ? textureLod(secondSource, uv, 16.).r : textureLod(firstSource, uv, 16.).a;
    texel = vec4(first.rgb, 128. / 255. + second - mean);
  } else {
    vec3 normal = 2. * first.rgb - 1.;
    texel = encodeRelief(normal.xy * vec2(1, green) / max(normal.z, .1), second);
  }
}
