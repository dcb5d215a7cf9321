flat in vec4 bakedChunk;

uniform sampler2DArray heightAtlas;
uniform int level, rootLevel;
uniform float cellSize, topHeight, loadedRadius, seaLevel;
uniform vec3 sunDirection;

out vec4 light;

// A coarser level is loaded for at least this many of its cells around any chunk that is drawn. Choosing the level
// by the length of the ray alone makes the result the same wherever the viewer is.
const float REACH = 38.;
// The atlas holds the sun's angle above the skyline, up to this far either way.
const float ANGLE_RANGE = radians(10.);

// Lengths are in cells of `level`. `point` is from the corner of the chunk being baked.
float groundAt(vec2 point, float range) {
  int coarser = min(max(1, int(ceil(log2(range / REACH)))), rootLevel - level);
  ivec2 chunk = ivec2(bakedChunk.xy);
  ivec2 outer = chunk >> coarser;
  vec2 inOuter = (vec2((chunk - (outer << coarser)) * CHUNK_CELLS) + point) / float(1 << coarser);
  vec2 chunksOver = floor(inOuter / float(CHUNK_CELLS));
  // The chunk's own far edge is read from its own ancestor, as the next one may not be loaded.
  if (range < 1.) chunksOver = vec2(0);
  vec2 within = inOuter - chunksOver * float(CHUNK_CELLS);
  vec2 cell = min(floor(within), float(CHUNK_CELLS - 1)), t = within - cell;
  ivec3 texel = ivec3((outer + ivec2(chunksOver) + RING) % RING * CHUNK_VERTICES + ivec2(cell), level + coarser);
  float north = mix(texelFetch(heightAtlas, texel, 0).r, texelFetch(heightAtlas, texel + ivec3(1, 0, 0), 0).r, t.x);
  float south = mix(texelFetch(heightAtlas, texel + ivec3(0, 1, 0), 0).r, texelFetch(heightAtlas, texel + ivec3(1, 1, 0), 0).r, t.x);
  return mix(north, south, t.y);
}

// The tangent of the skyline in one direction. It stops once no ground can rise above `enough`.
float skyline(vec2 start, float height, vec2 direction, float growth, float farthest, float enough) {
  float cells = float(1 << level), metres = cellSize * cells;
  float steepest = enough;
  for (float range = 2.; range < farthest; range = max(range * growth, range + 1.)) {
    vec2 point = start + direction * range;
    if (topHeight - height < steepest * range * metres || length(bakedChunk.zw + point * cells) > loadedRadius) break;
    steepest = max(steepest, (groundAt(point, range) - height) / (range * metres));
  }
  return steepest;
}

void main() {
  vec2 start = vec2(ivec2(gl_FragCoord.xy) % CHUNK_VERTICES);
  // Rays cross coarser ground than this chunk's, and start on top of both, so that neither shadows the other.
  float own = texelFetch(heightAtlas, ivec3(gl_FragCoord.xy, level), 0).r;
  float height = max(max(own, groundAt(start, .5)), seaLevel);
  light = vec4(1);

#ifdef SHADOWS
  float elevation = asin(sunDirection.y);
  float tangent = skyline(start, height, normalize(sunDirection.xz), 1.06, 1e7, tan(max(elevation - ANGLE_RANGE, -1.)));
  light.x = .5 + .5 * (elevation - atan(tangent)) / ANGLE_RANGE;
#endif

#ifdef OCCLUSION
  float hidden = 0.;
  for (int i = 0; i < 6; i++) {
    float angle = float(i) * PI / 3. + .3;
    float rise = skyline(start, height, vec2(cos(angle), sin(angle)), 2.3, max(800. / float(1 << level), 11.), 0.);
    hidden += rise * inversesqrt(1. + rise * rise);
  }
  light.y = 1. - hidden / 6.;
#endif
}
