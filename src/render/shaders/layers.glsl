uniform float heightBlend, textureSide;

struct Blend {
  vec3 albedo;
  vec4 relief;
  float weight;
  vec3 legend; // for debug views
};

vec3 legendColor(int index) {
  ivec3 bits = ivec3(0x69, 0x5a, 0x74) >> (index & 7) & 1;
  return (index & 7) == 7 ? vec3(1, .5, 0) : vec3(bits) * (index < 8 ? 1. : .5);
}

int headerOf(int biome) {
#ifdef OVERRIDES
  return patchInfo.y + 2 * biome;
#else
  return 2 * biome;
#endif
}

Projection planes;
Detiling detiling;

void projectFor(Ground g, int biome) {
  vec4 settings = materialRow(headerOf(biome) + 1);
  planes = project(g, settings.xy, settings.z);
  detiling = detilingAt(g, settings.w);
}

void fetchLayer(inout Blend blend, float weight, int row) {
  vec4 settings = materialRow(row + SETTINGS), phase = materialRow(row + PHASE), tint = materialRow(row + TINT);
  Texel texel = Texel(vec4(1, 1, 1, .5), vec4(0, 0, 0, 1));
  if (ALL_TEXTURED == 1 || tint.w >= 0.) {
    texel = sampleTexture(planes, detiling, settings.z, Laying(phase.xyz, phase.w, tint.w, 1., log2(phase.w * textureSide)));
    // The higher texel wins where layers meet. Being a factor, this needs no sorting and leaves flat layers as ruled.
    weight *= exp2(24. * heightBlend * (texel.albedo.a - 128. / 255.));
  }
  blend.albedo += weight * tint.rgb * texel.albedo.rgb;
  blend.relief += weight * vec4(turned(texel.relief.xyz, planes.turn * vec2(1, -1)), settings.y * texel.relief.w);
  blend.weight += weight;
}

#if WEIGHT_IMAGES > 0 && !defined(PROJECTED_BY_BIOME) && !defined(MATERIAL_TEXTURE) && !defined(DEBUG_PROJECTIONS)
#define QUEUED
// Among biomes, all rules run before any fetch, which then has their registers. The eight heaviest layers wait here in
// order, each as the bits of its weight with its row in the lowest.
ivec4 heavy = ivec4(0), faint = ivec4(0);
const int ROW_BITS = BLOCK_ROWS - 1;

void fetchQueued(inout Blend blend) {
  // SwiftShader gets this wrong as a do loop.
  while (heavy.x != 0) {
    int next = heavy.x;
    heavy = ivec4(heavy.yzw, faint.x);
    faint = ivec4(faint.yzw, 0);
    fetchLayer(blend, intBitsToFloat(next & ~ROW_BITS), next & ROW_BITS);
  }
}
#endif

void addLayer(inout Blend blend, float weight, int list, int layer) {
#ifdef DEBUG_LAYERS
  blend.legend += weight * legendColor(layer);
#endif
  int row = list + LAYER_ROWS * layer;
#ifdef QUEUED
  int entry = floatBitsToInt(weight) & ~ROW_BITS | row;
  faint = max(faint, min(ivec4(heavy.w, faint.xyz), entry));
  heavy = max(heavy, ivec4(entry, min(heavy.xyz, entry)));
#else
  fetchLayer(blend, weight, row);
#endif
}

#ifdef MESH
float maskCover(int biome, int layer);
#endif

#ifdef VOLUME
// The share of this pixel that is the layer which lines caves, whatever the rules and the paint say.
float bareness;
#endif

#ifdef FIXED_LAYERS
// Where all lists of layers are short, the compiler is told their length and their kinds of rule, and writes the loop
// out. A single list follows the two rows of its header, and to read rows from a known place is free.
void addFixedLayer(inout Blend blend, inout float share, Ground g, vec4 header, const int layer) {
  if (layer >= FIXED_LAYERS) return;
#if WEIGHT_IMAGES > 0 || defined(OVERRIDES)
  if (layer >= SHORTEST_LIST && layer >= wholeNumber(header.y)) return;
  int list = wholeNumber(header.x);
#else
  const int list = 2;
#endif
  float weight = layer == 0 ? share : share * layerCover(g, list + LAYER_ROWS * layer, FIXED_RULES >> 4 * layer & 15);
  share -= weight;
  if (weight > 0.) addLayer(blend, weight, list, layer);
}
#endif

// From the top layer down, until nothing shows through.
void addBiome(inout Blend blend, float share, Ground g, int biome) {
  vec4 list = materialRow(headerOf(biome));
#ifdef PROJECTED_BY_BIOME
  projectFor(g, biome);
#endif
#if defined(DEBUG_BIOMES)
  blend.legend += share * legendColor(biome);
#elif defined(DEBUG_PROJECTIONS)
  blend.legend += share * planes.weights;
#endif
#ifdef VOLUME
  if (bareness > 0. && biome < BIOMES) {
    addLayer(blend, share * bareness, wholeNumber(list.x), wholeNumber(list.z));
    share *= 1. - bareness;
  }
#endif
#ifdef FIXED_LAYERS
  addFixedLayer(blend, share, g, list, 3);
  addFixedLayer(blend, share, g, list, 2);
  addFixedLayer(blend, share, g, list, 1);
  addFixedLayer(blend, share, g, list, 0);
#else
  for (int layer = wholeNumber(list.y); layer > 0 && share > 0.;) {
    // Each pixel finds its next layer first, so that the pixels of a group fetch together whichever they need.
    float weight;
    do {
      int row = wholeNumber(list.x) + LAYER_ROWS * --layer;
      weight = layer == 0 ? share : share * layerCover(g, row, wholeNumber(materialRow(row + SETTINGS).x));
#ifdef MESH
      if (layer > 0) weight *= maskCover(biome, layer);
#endif
    } while (weight <= 0.);
    share -= weight;
    addLayer(blend, weight, wholeNumber(list.x), layer);
  }
#endif
}

Blend blendLayers(Ground g) {
  Blend blend = Blend(vec3(0), vec4(0), 0., vec3(0));
#ifndef QUEUED
  projectFor(g, 0);
#endif
#if WEIGHT_IMAGES > 0
  // Paint has the highest bits, and takes its share first. In the table it is a biome of one layer, after the real ones.
  float unpainted = 1., unshared = 1.;
  // The twin of `raggedBorders` in `land/layer-rules.ts`.
  float leaning = 2.5 - 1.8 * g.coarse.x - 1.2 * g.fine.x;
  int left = patchInfo.z | (BIOMES > 1 ? 0 : 1);
  while (left != 0 && min(unpainted, unshared) > .006) {
    // The exponent of a number is the index of its highest bit.
    int bit = (floatBitsToInt(float(left)) >> 23) - 127;
    bool isPaint = WEIGHT_IMAGES > BIOME_IMAGES && bit >= 16;
    left ^= 1 << bit;
    // The last biome has what the others leave.
    float share = left == 0 ? 1. : weightIn(isPaint ? bit - 16 + 4 * BIOME_IMAGES : bit);
    if (isPaint) {
#ifdef VOLUME
      share *= 1. - bareness;
#endif
      unpainted -= share;
    } else {
      leaning -= 4. * share;
      share = unshared - saturate(leaning);
      unshared -= share;
      share *= unpainted;
    }
    if (share > 0.) addBiome(blend, share, g, isPaint ? bit - 16 + BIOMES : bit);
  }
#else
  addBiome(blend, 1., g, 0);
#endif
#ifdef QUEUED
  projectFor(g, 0);
  fetchQueued(blend);
#endif
  return blend;
}

Surface surfaceOf(Ground g, Blend blend) {
  vec4 relief = blend.relief / blend.weight;
  vec3 normal = normalize(g.normal + relief.xyz - g.normal * dot(g.normal, relief.xyz));
  return Surface(g.position + origin, fromEye, normal, blend.albedo / blend.weight, relief.w, vec3(0));
}
