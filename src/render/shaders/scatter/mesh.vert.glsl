in vec3 position, normal, color, cutout;

uniform mat4 viewProjection;

out vec3 localPosition, vertexNormal, vertexColor, vertexCutout;

// Turns about Y, and then takes Y to the instance's own up by the shortest way.
vec3 posed(vec3 v, Instance it) {
  v.xz = mat2(cos(it.yaw), -sin(it.yaw), sin(it.yaw), cos(it.yaw)) * v.xz;
  vec3 axis = vec3(it.up.z, 0., -it.up.x);
  return v + cross(axis, v) + cross(axis, cross(axis, v)) / (1. + it.up.y);
}

void main() {
  Instance it = readInstance();
  gl_Position = NOWHERE;
  if (it.size == 0. || it.cardShare == 1.) return;
  settle(it, extent.x);
  localPosition = position;
  vertexNormal = posed(normal, it);
  vertexColor = color;
  vertexCutout = cutout;
  fromEye = it.base - eyeFromOrigin + it.size * posed(position, it);
  gl_Position = viewProjection * vec4(fromEye, 1.);
}
