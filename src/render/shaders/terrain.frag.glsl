uniform float viewDistance, shadowReach;

Surface finishedSurface(Ground g, out Blend blend) {
#ifdef MESH
  Surface s = meshSurface(g, blend);
#else
  blend = blendLayers(g);
  Surface s = surfaceOf(g, blend);
#endif
#ifdef SURFACE_HOOK
  surface(s);
#endif
  return s;
}

void main() {
  Blend blend;
  float daylight = 1., wetness = 1.;
#ifdef OFF_GRID
  Ground g = readOffGrid();
  vec2 visibility = fromBaked(offGridLight());
#ifdef VOLUME
  // What stands above the height grid is out of doors, whatever hangs over it.
  float openness = max(saturate(volumeSkin.y), smoothstep(-.5, 0., clearance));
  // A face that casts the shadow is not in it, and its bumps would catch the sun.
  visibility.x *= mix(1., smoothstep(.03, .25, dot(g.normal, sunDirection)), saturate(volumeSkin.x));
#else
  float openness = smoothstep(-2., -1., clearance);
#endif
  daylight = daylightAt(g, openness);
#if defined(HOLES) && defined(SHADOW_MAPS)
  // Only the height grid, which is in no shadow map, lies between a ceiling and the sun.
  visibility.x *= smoothstep(.02, .1, daylight + .8 * min(g.normal.y, 0.) * (1. - daylight) * (1. - daylight));
#elif defined(HOLES)
  visibility.x *= openness;
#endif
#if defined(HOLES) && defined(SEA)
  // Water gets under the ground only where the sea lies over a hole.
  wetness = max(smoothstep(-.5, 0., clearance), step(g.altitude - clearance, seaLevel) * smoothstep(.02, .2, daylight));
#endif
#else
  Ground g = readGround();
  vec2 visibility = fromBaked(readBakedLight());
#ifdef HOLES
  cutHoles(g);
#endif
#endif
#ifdef DEBUG
  Surface s = finishedSurface(g, blend);
  fragColor = vec4(debugColor(g, s, blend), 1.);
#else
  vec3 direction = rayTo(fromEye);
  vec2 fromFocus = g.position.xz - focusFromOrigin;
  if (visibility.x > 0. && dot(fromFocus, fromFocus) < shadowReach * shadowReach) visibility.x *= sunPastCasters(g.position);
  float water = 0.;
  bool showsBed = true;
#ifdef SEA
  if (wetness > 0.) water = waterAlong(g, direction);
#if !defined(SURFACE_HOOK) && !defined(OFF_GRID)
  showsBed = water == 0. || bedVisibility(g, water).b > 0.;
#endif
#endif

  vec3 color = showsBed ? lit(finishedSurface(g, blend), -direction, visibility, daylight) : vec3(0);
#ifdef SEA
  if (water > 0.) color = mix(color, throughWater(color, g, direction, water, visibility), wetness);
#endif

  float edge = edgeFade(fromFocus, viewDistance);
  fragColor = vec4(develop(mix(skyColor(direction), color, clearness(direction, (g.range - water) * mix(daylight, 1., saturate(g.range / 100.)), edge))), 1.);
#endif
}
