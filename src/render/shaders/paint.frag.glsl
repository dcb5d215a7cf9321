in vec2 clipPosition;

layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 shape; // 16 bits of rise, and roughness

void main() {
  Paint p = paint(.5 + .5 * clipPosition);
  albedo = vec4(pow(saturate(p.color), vec3(2.2)), p.height);
  float steps = floor(saturate(.5 + (p.height - .5) * RISE / PAINTED_RISE) * 65535.);
  shape = vec4(vec2(floor(steps / 256.), mod(steps, 256.)) / 255., p.roughness, 1.);
}
