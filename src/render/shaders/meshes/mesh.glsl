in vec3 meshNormal, meshColor, objectPosition;
flat in mat3 toWorld;
flat in vec4 meshRows;
flat in vec2 meshSkin;

Ground readOffGrid() {
  locateGround(int(meshRows.x));
  vec3 normal = meshNormal * (gl_FrontFacing ? meshSkin.y : -meshSkin.y);
  return turnedTo(readGround(), normal, meshSkin.x > 0. ? smoothstep(0., meshSkin.x, abs(clearance)) : 1.);
}

float maskCover(int biome, int layer) {
  float cover = 1.;
  vec3 place = fromEye + eyeFromOrigin;
  for (int i = 0; i < int(meshRows.z); i++) {
    vec4 low = materialRow(int(meshRows.y) + 2 * i), high = materialRow(int(meshRows.y) + 2 * i + 1);
    if (int(high.w) >> 2 != biome * MAX_LAYERS + layer) continue;
    vec3 inside = smoothstep(-.5, .5, min(place - low.xyz, high.xyz - place) * low.w);
    cover *= inside.x * inside.y * inside.z * vec4(meshColor, 1)[int(high.w) & 3];
  }
  return cover;
}

// In object space, layers are laid in the mesh's own frame, and only the normal that results is turned back.
Surface meshSurface(Ground g, out Blend blend) {
  bool isObjectSpace = meshRows.w > 0.;
  Ground framed = g;
  if (isObjectSpace) {
    framed.position = objectPosition;
    framed.dpdx *= toWorld;
    framed.dpdy *= toWorld;
    framed.normal *= toWorld;
    framed.slope = slopeOf(framed.normal);
    framed.altitude = objectPosition.y;
  }
  readNoise(framed, isObjectSpace ? vec4(0) : noisePhase);
  blend = blendLayers(framed);
  Surface s = surfaceOf(framed, blend);
  s.position = g.position + origin;
  if (isObjectSpace) s.normal = toWorld * s.normal;
  return s;
}
