uniform sampler2DArray firstSource;

out vec4 relief;

vec4 paintedAt(int x, int y) {
  return texelFetch(firstSource, ivec3((ivec2(gl_FragCoord.xy) + ivec2(x, y)) & (textureSize(firstSource, 0).xy - 1), 0), 0);
}

float riseAt(int x, int y) {
  return dot(paintedAt(x, y).xy, vec2(256, 1)) * (255. / 65535.) * PAINTED_RISE;
}

void main() {
  // Rows run down the image, and a bump leans away from the rise.
  vec2 bump = vec2(riseAt(-1, 0) - riseAt(1, 0), riseAt(0, 1) - riseAt(0, -1)) * .5 * float(textureSize(firstSource, 0).x);
  relief = encodeRelief(bump, paintedAt(0, 0).z);
}
