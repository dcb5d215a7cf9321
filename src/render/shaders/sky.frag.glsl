in vec2 clipPosition;

uniform mat4 inverseViewProjection;
uniform float cloudCover;

float cloudNoise(vec2 place) {
  return .74 * texture(noiseMap, place).z + .26 * texture(noiseMap, place * 3.7).y;
}

vec3 withClouds(vec3 sky, vec3 direction) {
  // A sheet that curves down toward the horizon, and goes along with the viewer.
  vec2 place = direction.xz / (max(direction.y, 0.) + .14) * vec2(.05, .075);
  float thickness = cloudNoise(place) - (.92 - .75 * cloudCover);
  float sunward = cloudNoise(place + sunDirection.xz * .004) - (.92 - .75 * cloudCover);
  vec3 cloud = 1.05 * skyLight + sunColor * (.1 + .3 * saturate(.62 + 2.2 * (thickness - sunward) - thickness));
  return mix(sky, cloud, smoothstep(0., .34, thickness) * smoothstep(.03, .3, direction.y) * .92);
}

void main() {
  vec4 onNearPlane = inverseViewProjection * vec4(clipPosition, -1., 1.);
  vec3 direction = rayTo(onNearPlane.xyz / onNearPlane.w);
  float fromSun = distance(direction, sunDirection);
  vec3 sun = sunColor * (20. - 20. * smoothstep(.007, .011, fromSun) + .25 * exp(-22. * fromSun));
  vec3 color = skyColor(direction) + sun * smoothstep(0., .02, direction.y);
#ifdef CLOUDS
  color = withClouds(color, direction);
#endif
  // The noise breaks up the bands of an 8-bit gradient.
  fragColor = vec4(develop(color) + (dither() - .5) / 255., 1.);
}
