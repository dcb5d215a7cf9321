in vec3 corner;

uniform mat4 viewProjection, casterMatrix;

out vec2 cardUv;
flat out float fromAbove; // the share of that picture
flat out mat3 cardFrame;

void main() {
  Instance it = readInstance();
  gl_Position = NOWHERE;
  if (it.size == 0.) return;
#ifdef CASTER
  vec3 facing = sunDirection;
#else
  if (it.cardShare == 0.) return;
  settle(it, extent.x);
  vec3 facing = -rayTo(it.base - eyeFromOrigin);
#endif

  float rise = dot(facing, it.up);
  vec3 right = normalize(cross(it.up, facing) + vec3(1e-5, 0, 0));
  vec2 reach = corner.xy * cardHalfSize(rise);
  vec3 place = it.base + it.size * (middleHeight() * it.up + reach.x * right + reach.y * cross(facing, right));
  // Half of them are mirrored, for variety.
  float mirror = it.yaw > PI ? -1. : 1.;
  cardUv = .5 + .5 * corner.xy * vec2(mirror, 1);
  fromAbove = smoothstep(.4, .9, rise);
  cardFrame = mat3(mirror * right, cross(facing, right), facing);

#ifdef CASTER
  gl_Position = casterMatrix * vec4(place, 1.);
#else
  // Forward along the ray, to about where the model's near side is, so that the ground does not cut into it.
  fromEye = place - eyeFromOrigin;
  fromEye -= .6 * it.size * extent.x * rayTo(fromEye);
  gl_Position = viewProjection * vec4(fromEye, 1.);
#endif
}
