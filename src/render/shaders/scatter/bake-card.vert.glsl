in vec3 position, normal, color, cutout;

uniform float elevation;

out vec3 localPosition, vertexNormal, vertexColor, vertexCutout;

void main() {
  float rise = sin(elevation), run = cos(elevation);
  mat3 toCard = mat3(1, 0, 0, 0, run, rise, 0, -rise, run);
  vec3 onCard = toCard * (position - vec3(0, middleHeight(), 0));
  localPosition = position;
  vertexNormal = toCard * normal;
  vertexColor = color;
  vertexCutout = cutout;
  gl_Position = vec4(onCard.xy / cardHalfSize(rise), -onCard.z / (extent.x + extent.z - extent.y), 1.);
}
