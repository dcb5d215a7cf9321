in vec4 run;    // in the pool: its volume's vertices, and its first quad; how many quads are left; its material's row
in vec4 corner; // of its chunk, in cells from the origin

uniform sampler2D instancePool;
uniform mat4 viewProjection, casterMatrix;
uniform vec3 origin, eyeFromOrigin;
uniform float volumeRadius;

out vec3 fromEye, volumeNormal;
out vec2 volumeSkin; // how much it differs from the height grid, and how open it is to the sky
flat out int volumeMaterial;

vec4 pooled(int texel) {
  return texelFetch(instancePool, ivec2(texel % (2 * POOL_ROW), texel / (2 * POOL_ROW)), 0);
}

void main() {
  gl_Position = vec4(0, 0, 2, 1);
  if (gl_VertexID >> 2 >= int(run.z)) return;
  int vertex = int(run.x) + 2 * int(pooled(int(run.y) + (gl_VertexID >> 2))[gl_VertexID & 3]);
  vec4 own = pooled(vertex), facing = pooled(vertex + 1);
  vec3 place = vec3((corner.xy + own.xz) * cellSize, own.y).xzy;
#ifdef CASTER
  gl_Position = casterMatrix * vec4(place.x, place.y - origin.y, place.z, 1.);
#else
  // Near the ground it moves with the grid as that is drawn. Toward the rim it closes, by flattening onto the grid.
  float open = 1. - smoothstep(1. - CLOSING_SHARE, .98, distance(place.xz, focusFromOrigin) / volumeRadius);
  float riding = 1. - open * smoothstep(4., 24., abs(own.w) / cellSize);
  if (riding > 0.) place.y = mix(place.y, drawnGround(place.xz).x + open * own.w, riding);
  volumeNormal = facing.xyz;
  volumeSkin = facing.w > 1. ? vec2(0, 1) : vec2(open, max(facing.w, 1. - open));
  volumeMaterial = int(run.w);
  fromEye = vec3(place.x, place.y - origin.y, place.z) - eyeFromOrigin;
  gl_Position = viewProjection * vec4(fromEye, 1.);
#endif
}
