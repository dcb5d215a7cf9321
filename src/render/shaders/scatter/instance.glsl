in vec4 run;  // its first instance in the pool, how many are left, and its plot's corner from the origin
in vec4 look; // tint, and how far the plot has grown

uniform sampler2D instancePool;
uniform int vertexCount;
uniform vec3 origin, eyeFromOrigin, centerFromOrigin;
uniform float cardRange, viewDistance;

out vec3 fromEye;
flat out vec3 tint, hazeClearness, hazeLight;
flat out vec4 situation; // how much sun and sky it sees, how much of it is a card, and its radius

// Outside the clip volume, so that an instance's triangles vanish.
const vec4 NOWHERE = vec4(0, 0, 2, 1);

struct Instance {
  vec3 base; // from the origin
  float size; // 0 if it is not drawn
  vec3 up;
  float yaw;
  float cardShare;
};

Instance readInstance() {
  Instance it;
  it.size = 0.;
  int index = int((float(gl_VertexID) + .5) / float(vertexCount));
  if (index >= int(run.y)) return it;
  index += int(run.x);
  ivec2 texel = ivec2(2 * (index % POOL_ROW), index / POOL_ROW);
  vec4 place = texelFetch(instancePool, texel, 0), pose = texelFetch(instancePool, texel + ivec2(1, 0), 0);

  it.base = vec3(place.x + run.z, place.y - origin.y, place.z + run.w);
  float away = distance(it.base, centerFromOrigin);
  // Each shrinks away at a distance of its own, so a stand thins out and nothing pops.
  it.size = place.w * look.w * saturate(5. - 5. * away / pose.w);
  it.up = normalize(vec3(pose.x, 1., pose.y));
  it.yaw = pose.z;
  it.cardShare = saturate(7. * away / (cardRange * place.w) - 6.);
  return it;
}

// Stands it on the drawn ground, and sets the varyings that are the same all over it.
void settle(inout Instance it, float radius) {
  vec3 ground = drawnGround(it.base.xz);
  it.base.y = ground.x - origin.y;
  // The yaw is as good as random.
  tint = look.rgb * (1. + .16 * sin(it.yaw * 37.) + sin(it.yaw * 59.) * vec3(.08, .02, 0));
  situation = vec4(fromBaked(ground.yz), it.cardShare, radius * it.size);
  vec3 toBase = it.base - eyeFromOrigin, direction = rayTo(toBase);
  hazeClearness = clearness(direction, length(toBase), edgeFade(it.base.xz - focusFromOrigin, viewDistance));
  hazeLight = skyColor(direction) * (1. - hazeClearness);
}
