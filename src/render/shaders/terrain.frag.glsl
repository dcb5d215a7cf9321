uniform float viewDistance;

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
#ifdef MESH
  Ground g = readMesh();
  vec2 visibility = fromBaked(meshLight());
#else
  Ground g = readGround();
  vec2 visibility = fromBaked(readBakedLight());
#endif
#ifdef DEBUG
  Surface s = finishedSurface(g, blend);
  fragColor = vec4(debugColor(g, s, blend), 1.);
#else
  vec3 direction = rayTo(fromEye);
  if (visibility.x > 0.) visibility.x *= sunPastScatter(g.position);
  float water = 0.;
  bool showsBed = true;
#ifdef SEA
  water = waterAlong(g, direction);
#if !defined(SURFACE_HOOK) && !defined(MESH)
  showsBed = water == 0. || bedVisibility(g, water).b > 0.;
#endif
#endif

  vec3 color = showsBed ? lit(finishedSurface(g, blend), -direction, visibility) : vec3(0);
#ifdef SEA
  if (water > 0.) color = throughWater(color, g, direction, water, visibility);
#endif

  float edge = edgeFade(g.position.xz - focusFromOrigin, viewDistance);
  fragColor = vec4(develop(mix(skyColor(direction), color, clearness(direction, g.range - water, edge))), 1.);
#endif
}
