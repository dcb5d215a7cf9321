in vec3 meshNormal, meshColor, objectPosition;
flat in mat3 toWorld;
flat in vec4 meshRows;
flat in vec2 meshSkin;

// Metres above the drawn ground.
float clearance = 1e9;

// Finds for this pixel what the terrain's vertex shader gives the ground under it.
void locateGround() {
  patchInfo = ivec3(0, meshRows.x, WEIGHT_BITS);
#ifdef OVER_GROUND
  vec3 place = fromEye + eyeFromOrigin;
  Spot spot = spotAt(place.xz);
  patchInfo.x = spot.level;
  morph = spot.morph;
  clearance = fromEye.y + eyeAltitude - drawnGround(place.xz).x;
  ivec4 levels = spot.level + ivec4(0, 0, 1, 1), chunk = (spot.cell.xyxy >> levels) / CHUNK_CELLS;
  vec4 inChunk = (vec4(spot.cell.xyxy - (chunk * CHUNK_CELLS << levels)) + spot.within.xyxy) / vec4(ivec4(1) << levels);
  vec4 inSurface = inChunk * vec2(spot.level == 0 ? 1 : 2, 2).xxyy;
  vertexUv = (vec4(chunk % RING * CHUNK_VERTICES) + inChunk + .5) / float(RING * CHUNK_VERTICES);
  surfaceUv = (vec4(chunk % RING * SURFACE_SAMPLES) + inSurface + .5) / float(RING * SURFACE_SAMPLES);
#endif
}

float slopeOf(vec3 normal) {
  return degrees(acos(clamp(normal.y, -1., 1.)));
}

// The mesh as ground. Toward the seam it becomes the ground below, so the two meet with no line.
Ground readMesh() {
  locateGround();
  Ground g = readGround();
  vec3 normal = normalize(meshNormal + vec3(0, 1e-9, 0)) * (gl_FrontFacing ? meshSkin.y : -meshSkin.y);
  float own = meshSkin.x > 0. ? smoothstep(0., meshSkin.x, abs(clearance)) : 1.;
  g.normal = own == 1. ? normal : normalize(mix(g.normal, normal, own) + vec3(0, 1e-6, 0));
  g.slope = slopeOf(g.normal);
  g.slopeSpread = own == 1. ? 0. : g.slopeSpread * (1. - own);
  g.curvature = own == 1. ? 0. : g.curvature * (1. - own);
  return g;
}

// The ground's baked light counts near the ground, where it is known to have been baked.
vec2 meshLight() {
  return mix(readBakedLight(), vec2(1), smoothstep(.5 * FRINGE, FRINGE, clearance));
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
