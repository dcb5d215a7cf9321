// `material-rows.ts` writes these rows.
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
