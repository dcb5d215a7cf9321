// `material-table.ts` writes these rows.
#ifdef MATERIAL_TEXTURE
uniform sampler2D materialTexture;
vec4 materialRow(int row) {
  return texelFetch(materialTexture, ivec2(row % BLOCK_ROWS, row / BLOCK_ROWS), 0);
}
#else
layout(std140) uniform Materials {
  vec4 materialRows[BLOCK_ROWS];
};
vec4 materialRow(int row) {
  return materialRows[row];
}
#endif

const int SETTINGS = 0, SLOPE = 1, ALTITUDE = 2, CURVATURE = 3, PATCHES = 4, PHASE = 5, TINT = 6, LAYER_ROWS = 7;

uniform float heightBlend, textureSide;

// Whole numbers are stored plus 2²³, which leaves them in the low bits. Converting a float is eight times as slow.
int wholeNumber(float stored) {
  return floatBitsToInt(stored) & 0x7fffff;
}

// `range` is min, max, 1 / blend, and how far `noise` moves the value.
float rangeCover(vec4 range, float value, float noise) {
  value += range.w * noise;
  vec2 t = saturate(vec2(value - range.x, range.y - value) * range.z + .5);
  t *= t * (3. - 2. * t);
  return t.x * t.y;
}

// `patches` is the noise's phase, the share to cover, and the blend.
float patchCover(Ground g, vec4 patches, float scale) {
  float mip = log2(max(length(g.dpdx), length(g.dpdy)) * scale * NOISE_SIDE) - 1.;
  float noise = textureLod(noiseMap, noisePlace(g) * scale + patches.xy, min(mip, 3.)).y;
  float cover = smoothstep(0., 1., (patches.z * (1. + patches.w) - noise) / patches.w);
  // Patches smaller than a pixel average to their share.
  return mix(cover, patches.z, saturate(.5 * mip - 1.5));
}

// The twin of `coverOf` in `land/layer-rules.ts`.
float layerCover(Ground g, int row, int rules) {
  float cover = 1.;
  if ((rules & 2) != 0) cover = rangeCover(materialRow(row + ALTITUDE), g.altitude, 1.4 * g.coarse.x + .6 * g.fine.x);
  if ((rules & 1) != 0) {
    vec4 range = materialRow(row + SLOPE);
    range.z *= inversesqrt(1. + range.z * range.z * g.slopeSpread * g.slopeSpread);
    cover *= rangeCover(range, g.slope, .8 * g.coarse.y + 1.2 * g.fine.y);
  }
  if (rules < 4) return cover;
  cover *= rangeCover(materialRow(row + CURVATURE), g.curvature, 2. * g.fine.x);
  if (rules >= 8 && cover > 0.) cover *= patchCover(g, materialRow(row + PATCHES), materialRow(row + SETTINGS).w);
  return cover;
}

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

void addLayer(inout Blend blend, float weight, Projection p, Detiling d, int list, int layer) {
#ifdef DEBUG_LAYERS
  blend.legend += weight * legendColor(layer);
#endif
  int row = list + LAYER_ROWS * layer;
  vec4 settings = materialRow(row + SETTINGS), phase = materialRow(row + PHASE), tint = materialRow(row + TINT);
  Texel texel = Texel(vec4(1, 1, 1, .5), vec4(0, 0, 0, 1));
  if (ALL_TEXTURED == 1 || tint.w >= 0.) {
    texel = sampleTexture(p, d, settings.z, Laying(phase.xyz, phase.w, tint.w, 1., log2(phase.w * textureSide)));
    // The higher texel wins where layers meet. Being a factor, this needs no sorting and leaves flat layers as ruled.
    weight *= exp2(24. * heightBlend * (texel.albedo.a - 128. / 255.));
  }
  blend.albedo += weight * tint.rgb * texel.albedo.rgb;
  blend.relief += weight * vec4(turned(texel.relief.xyz, p.turn * vec2(1, -1)), settings.y * texel.relief.w);
  blend.weight += weight;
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
void addFixedLayer(inout Blend blend, inout float share, Ground g, Projection p, Detiling d, vec4 header, const int layer) {
  if (layer >= FIXED_LAYERS) return;
#if WEIGHT_IMAGES > 0 || defined(OVERRIDES)
  if (layer >= SHORTEST_LIST && layer >= wholeNumber(header.y)) return;
  int list = wholeNumber(header.x);
#else
  const int list = 2;
#endif
  float weight = layer == 0 ? share : share * layerCover(g, list + LAYER_ROWS * layer, FIXED_RULES >> 4 * layer & 15);
  share -= weight;
  if (weight > 0.) addLayer(blend, weight, p, d, list, layer);
}
#endif

int headerOf(int biome) {
#ifdef OVERRIDES
  return patchInfo.y + 2 * biome;
#else
  return 2 * biome;
#endif
}

void prepare(Ground g, int biome, out Projection p, out Detiling d) {
  vec4 settings = materialRow(headerOf(biome) + 1);
  p = project(g, settings.xy, settings.z);
  d = detilingAt(g, settings.w);
}

// From the top layer down, until nothing shows through.
void addBiome(inout Blend blend, float share, Ground g, Projection p, Detiling d, int biome) {
  vec4 list = materialRow(headerOf(biome));
#ifdef PROJECTED_BY_BIOME
  prepare(g, biome, p, d);
#endif
#if defined(DEBUG_BIOMES)
  blend.legend += share * legendColor(biome);
#elif defined(DEBUG_PROJECTIONS)
  blend.legend += share * p.weights;
#endif
#ifdef VOLUME
  if (bareness > 0. && biome < BIOMES) {
    addLayer(blend, share * bareness, p, d, wholeNumber(list.x), wholeNumber(list.z));
    share *= 1. - bareness;
  }
#endif
#ifdef FIXED_LAYERS
  addFixedLayer(blend, share, g, p, d, list, 3);
  addFixedLayer(blend, share, g, p, d, list, 2);
  addFixedLayer(blend, share, g, p, d, list, 1);
  addFixedLayer(blend, share, g, p, d, list, 0);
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
    addLayer(blend, weight, p, d, wholeNumber(list.x), layer);
  }
#endif
}

Blend blendLayers(Ground g) {
  Blend blend = Blend(vec3(0), vec4(0), 0., vec3(0));
  Projection p;
  Detiling d;
  prepare(g, 0, p, d);
#if WEIGHT_IMAGES > 0
  // Paint has the highest bits, and takes its share first. In the table it is a biome of one layer, after the real ones.
  float unpainted = 1., unshared = 1.;
  // The twin of `raggedBorders` in `land/layer-rules.ts`.
  float leaning = 2.5 - 1.8 * g.coarse.x - 1.2 * g.fine.x;
  int left = patchInfo.z | (BIOMES > 1 ? 0 : 1);
  do {
    float share;
    int biome;
    do {
      // The exponent of a number is the index of its highest bit.
      int bit = (floatBitsToInt(float(left)) >> 23) - 127;
      bool isPaint = WEIGHT_IMAGES > BIOME_IMAGES && bit >= 16;
      left ^= 1 << bit;
      biome = isPaint ? bit - 16 + BIOMES : bit;
      // The last biome has what the others leave.
      share = left == 0 ? 1. : weightIn(isPaint ? bit - 16 + 4 * BIOME_IMAGES : bit);
#ifdef VOLUME
      if (isPaint) share *= 1. - bareness;
#endif
      if (isPaint) {
        unpainted -= share;
      } else {
        leaning -= 4. * share;
        share = unshared - saturate(leaning);
        unshared -= share;
        share *= unpainted;
      }
    } while (share <= 0. && left != 0);
    addBiome(blend, share, g, p, d, biome);
  } while (left != 0 && min(unpainted, unshared) > .006);
#else
  addBiome(blend, 1., g, p, d, 0);
#endif
  return blend;
}

Surface surfaceOf(Ground g, Blend blend) {
  vec4 relief = blend.relief / blend.weight;
  vec3 normal = normalize(g.normal + relief.xyz - g.normal * dot(g.normal, relief.xyz));
  return Surface(g.position + origin, fromEye, normal, blend.albedo / blend.weight, relief.w, vec3(0));
}
