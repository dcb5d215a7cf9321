// What the built-in textures are painted with. Every pattern repeats over uv from 0 to 1, so every texture tiles.
// A painter defines `Paint paint(vec2 uv)`, and RISE: its full height as a share of its width.

// Loops start from this. Unrolled, a painter would take a driver many times as long to compile as to run.
uniform int zero;

struct Paint {
  vec3 color; // sRGB
  float height, roughness;
};

// Jarzynski and Olano's pcg4d, on a cell that wraps after `period`.
vec4 random(vec2 cell, vec2 period, int seed) {
  uvec4 v = uvec4(mod(cell + .5, period), seed, period.x) * 1664525u + 1013904223u;
  v += v.yzxy * v.wxyz;
  v ^= v >> 16u;
  v += v.yzxy * v.wxyz;
  return vec4(v >> 8u) / 16777216.;
}

float cornerSlope(vec2 cell, vec2 corner, vec2 t, vec2 period, int seed) {
  return dot(random(cell + corner, period, seed).xy - .5, t - corner);
}

// Gradient noise, from about -1 to 1.
float noise(vec2 uv, vec2 period, int seed) {
  vec2 cell = floor(uv * period), t = uv * period - cell;
  vec2 s = t * t * t * (t * (6. * t - 15.) + 10.);
  float north = mix(cornerSlope(cell, vec2(0, 0), t, period, seed), cornerSlope(cell, vec2(1, 0), t, period, seed), s.x);
  float south = mix(cornerSlope(cell, vec2(0, 1), t, period, seed), cornerSlope(cell, vec2(1, 1), t, period, seed), s.x);
  return 3.2 * mix(north, south, s.y);
}

float fbm(vec2 uv, vec2 period, int octaves, float gain, int seed) {
  float sum = 0., amplitude = .6;
  for (int i = zero; i < octaves; i++, period *= 2., amplitude *= gain) sum += amplitude * noise(uv + .37 * float(i), period, seed + i);
  return sum;
}

vec2 warp(vec2 uv, float period, float amount, int seed) {
  return uv + amount * vec2(fbm(uv, vec2(period), 3, .5, seed), fbm(uv, vec2(period), 3, .5, seed + 5));
}

// One value for each texel of a 1024² image, from -.5 to .5.
float grain(vec2 uv) {
  return random(floor(uv * 1024.), vec2(1024), 99).x - .5;
}

struct Cell {
  vec2 offset; // from its centre, in cells
  float edge;  // roughly the distance to the next cell
  vec4 id;
};

Cell voronoi(vec2 uv, vec2 period, int seed) {
  Cell nearest;
  float least = 9., second = 9.;
  for (int i = zero; i < 9; i++) {
    vec2 cell = floor(uv * period) + vec2(i % 3, i / 3) - 1.;
    vec4 id = random(cell, period, seed);
    vec2 offset = uv * period - cell - id.xy;
    float range = length(offset);
    second = min(second, max(least, range));
    if (range < least) nearest = Cell(offset, 0., fract(id * 17.));
    least = min(least, range);
  }
  nearest.edge = second - least;
  return nearest;
}

// Chipped rock: the lower envelope of tilted cones, which is all flat faces and sharp ridges. Also gives the face's id.
vec2 facets(vec2 uv, vec2 period, int seed) {
  vec2 lowest = vec2(9, 0);
  for (int i = zero; i < 9; i++) {
    vec2 cell = floor(uv * period) + vec2(i % 3, i / 3) - 1.;
    vec4 id = random(cell, period, seed);
    vec2 offset = uv * period - cell - .15 - .7 * id.xy;
    vec2 axis = normalize(id.zw - .5);
    float a = dot(offset, axis), b = dot(offset, vec2(-axis.y, axis.x));
    float height = max(max(a, .87 * abs(b) - .5 * a), .8 * length(offset)) + .2 * id.z;
    if (height < lowest.x) lowest = vec2(height, id.w);
  }
  return lowest;
}

// Lays stones on `p`, each in a cell of its own. `share` of the cells have one.
void addStones(inout Paint p, vec2 uv, float period, float share, float rise, vec3 dark, vec3 pale, int seed) {
  Cell stone = voronoi(uv, vec2(period), seed);
  if (stone.id.x > share) return;
  float inside = min(stone.edge * 2.2 - .12, (.32 + .3 * stone.id.y - length(stone.offset)) * 3.);
  p.color *= 1. - .35 * smoothstep(-.5, 0., inside);
  if (inside <= 0.) return;
  float dome = sqrt(min(inside * 1.6, 1.));
  p.height = mix(p.height, .5, dome) + rise * dome * (.7 + dot(stone.offset, stone.id.zw - .5) * 1.6);
  p.color = mix(p.color, mix(dark, pale, stone.id.z) * (1. + (stone.id.w - .5) * vec3(.1, 0, -.12)) * (.8 + .2 * dome), saturate(inside * 9.));
  p.roughness = .8;
}
