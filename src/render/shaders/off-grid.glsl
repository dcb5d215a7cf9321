// What meshes and volumes share: they are not the height grid, and must find the ground that is drawn under them.

// Metres above that ground.
float clearance = 1e9;

// Finds for this pixel what the terrain's vertex shader gives the ground under it.
void locateGround(int material) {
  patchInfo = ivec3(0, material, WEIGHT_BITS);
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

// Gives the ground `own` of another normal. That is 0 where the two meet, so they meet with no line.
Ground turnedTo(Ground g, vec3 normal, float own) {
  normal = normalize(normal + vec3(0, 1e-9, 0));
  g.normal = own == 1. ? normal : normalize(mix(g.normal, normal, own) + vec3(0, 1e-6, 0));
  g.slope = own == 1. ? slopeOf(normal) : mix(g.slope, slopeOf(g.normal), saturate(4. * own));
  g.slopeSpread = own == 1. ? 0. : g.slopeSpread * (1. - own);
  g.curvature = own == 1. ? 0. : g.curvature * (1. - own);
  return g;
}

// The ground's baked light counts near the ground, where it is known to have been baked.
vec2 offGridLight() {
  return mix(readBakedLight(), vec2(1), smoothstep(.5 * FRINGE, FRINGE, clearance));
}

// The share of daylight that gets here. Under the ground, it comes from the holes nearby.
float daylightAt(Ground g, float openness) {
#ifdef HOLES
  float depth = max(-clearance, 0.) / cellSize;
  vec2 uv = holeUv(g.position.xz);
  float near = textureLod(holeMask, uv, 3.).r, far = 0.;
  for (int i = 0; i < 4; i++) far += textureLod(holeMask, uv + (vec2(i & 1, i >> 1) - .5) * (16. / HOLE_SIDE), 4.).r;
  float glow = min(.6 * near + .4 * far, 1.) / (1. + depth * depth / 300.);
  return mix(1., max(glow, .012), max(1. - openness, .6 * smoothstep(0., 8., depth)));
#else
  return 1.;
#endif
}
