uniform float exposure;
out vec4 fragColor;

vec3 encodeOutput(vec3 color) {
#ifdef LINEAR_OUTPUT
  return color;
#else
  color = saturate(color);
  return mix(12.92 * color, 1.055 * pow(color, vec3(1. / 2.4)) - .055, step(.0031308, color));
#endif
}

vec3 develop(vec3 color) {
  color *= exposure;
#ifdef TONE_MAPPING
  // Krzysztof Narkowicz's fit to the ACES curve, with a lighter toe, so that shade keeps its detail.
  color *= .66;
  color = color * (2.46 * color + .11) / (color * (2.43 * color + .59) + .14);
#endif
  return encodeOutput(color);
}

// Jorge Jimenez's interleaved gradient noise, from 0 to 1.
float dither() {
  return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(.06711056, .00583715))));
}
