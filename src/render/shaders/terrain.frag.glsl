uniform vec2 focusFromOrigin;
uniform float viewDistance;

Surface finishedSurface(Ground g, Blend blend) {
  Surface s = surfaceOf(g, blend);
#ifdef SURFACE_HOOK
  surface(s);
#endif
  return s;
}

void main() {
  Ground g = readGround();
#ifdef DEBUG
  Blend blend = blendLayers(g);
  fragColor = vec4(debugColor(g, finishedSurface(g, blend), blend), 1.);
#else
  vec3 direction = rayTo(fromEye);
  vec2 visibility = fromBaked(readBakedLight());
  if (visibility.x > 0.) visibility.x *= sunPastScatter(g.position);
  float water = 0.;
  bool showsBed = true;
#ifdef SEA
  water = waterAlong(g, direction);
#ifndef SURFACE_HOOK
  showsBed = water == 0. || bedVisibility(g, water).b > 0.;
#endif
#endif

  vec3 color = showsBed ? lit(finishedSurface(g, blendLayers(g)), -direction, visibility) : vec3(0);
#ifdef SEA
  if (water > 0.) color = throughWater(color, g, direction, water, visibility);
#endif

  float edge = edgeFade(g.position.xz - focusFromOrigin, viewDistance);
  fragColor = vec4(develop(mix(skyColor(direction), color, clearness(direction, g.range - water, edge))), 1.);
#endif
}
