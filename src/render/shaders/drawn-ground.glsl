#ifndef HAS_GROUND_UNIFORMS
uniform sampler2DArray lightAtlas;
uniform vec2 focusFromOrigin;
#endif
uniform sampler2DArray heightAtlas;
uniform mat4 radii; // of each level's disc
uniform ivec2 originCell; // wrapped to the period of the coarsest ring
uniform int rootLevel;
uniform float cellSize;

// The height of one level's triangles, and its baked light. `cell` and `within` are the place in level-0 cells.
vec3 groundOfLevel(ivec2 cell, vec2 within, int level) {
  ivec2 own = cell >> level;
  vec2 t = (vec2(cell - (own << level)) + within) / float(1 << level);
  ivec3 texel = ivec3(own / CHUNK_CELLS % RING * CHUNK_VERTICES + own % CHUNK_CELLS, level);
  bool isSouthEast = t.x + t.y > 1.;
  vec2 weights = isSouthEast ? 1. - t.yx : t;
  vec2 ends = vec2(texelFetch(heightAtlas, texel + ivec3(1, 0, 0), 0).r, texelFetch(heightAtlas, texel + ivec3(0, 1, 0), 0).r);
  float corner = texelFetch(heightAtlas, texel + ivec3(isSouthEast, isSouthEast, 0), 0).r;
  vec3 ground = vec3(corner + dot(weights, ends - corner), 1., 1.);
#ifdef BAKED_LIGHT
  ground.yz = textureLod(lightAtlas, vec3((vec2(texel.xy) + t + .5) / float(RING * CHUNK_VERTICES), level), 0.).xy;
#endif
  return ground;
}

// A place as `terrain.vert.glsl` draws it in this frame.
struct Spot {
  int level;
  float morph;
  ivec2 cell;
  vec2 within;
};

// `place` is from the origin.
Spot spotAt(vec2 place) {
  float away = distance(place, focusFromOrigin);
  int level = 0;
  while (away >= radii[level >> 2][level & 3]) level++;
  float spacing = cellSize * float(1 << level);
  float morph = saturate(1. - (radii[level >> 2][level & 3] - .5 * spacing - away) / (MORPH_WIDTH * float(CHUNK_CELLS) * spacing));

  vec2 cells = place / cellSize;
  return Spot(level, morph, originCell + ivec2(floor(cells)) + (RING * CHUNK_CELLS << rootLevel), fract(cells));
}

vec3 drawnGround(vec2 place) {
  Spot s = spotAt(place);
  vec3 ground = groundOfLevel(s.cell, s.within, s.level);
  return s.morph > 0. ? mix(ground, groundOfLevel(s.cell, s.within, s.level + 1), s.morph) : ground;
}
