in vec2 corner;
out vec2 clipPosition;

void main() {
  clipPosition = corner;
  gl_Position = vec4(corner, 1., 1.);
}
