uniform sampler2DArray albedoMaps, reliefMaps;

// The three planes at one pixel. Vectors are in the projection's frame, which is the world's turned about Y.
struct Projection {
  vec2 turn; // cosine and sine
  vec3 position, dpdx, dpdy;
  vec3 weights;
  vec3 facing; // the sign of the normal on each axis
};

// A texture's values. As a sum, each is multiplied by its weight.
struct Texel {
  vec4 albedo; // and height
  vec4 relief; // bump as a vector, and roughness
};

vec3 turned(vec3 v, vec2 turn) {
  return vec3(turn.x * v.x + turn.y * v.z, v.y, turn.x * v.z - turn.y * v.x);
}

vec3 planeWeights(vec3 normal, float sharpness) {
  // Dividing by the largest first keeps the power from vanishing, and 0 has no logarithm.
  vec3 n = max(abs(normal), 1e-9);
  vec3 weights = pow(n / max(n.x, max(n.y, n.z)), vec3(sharpness));
  weights /= weights.x + weights.y + weights.z;
#ifdef SHORTCUTS
  // Faint planes fade to nothing and are not fetched. Two of them together move a weight by under .05.
  weights = clamp(2. * (weights - .024), vec3(0), weights);
  weights /= weights.x + weights.y + weights.z;
#endif
  return weights;
}

Projection project(Ground g, vec2 turn, float sharpness) {
  vec3 normal = turned(g.normal, turn);
  vec3 facing = 2. * step(0., normal) - 1.;
  return Projection(turn, turned(g.position, turn), turned(g.dpdx, turn), turned(g.dpdy, turn), planeWeights(normal, sharpness), facing);
}

// `right` and `up` are the image's directions on this plane. Its top row is at t = 0.
void addPlane(inout Texel sum, float weight, vec3 right, vec3 up, vec3 uv, vec2 dx, vec2 dy) {
  // Gradients are explicit: neighbouring pixels may have taken another branch.
  sum.albedo += weight * textureGrad(albedoMaps, uv, dx, dy);
#ifdef NORMAL_MAPS
  vec3 relief = textureGrad(reliefMaps, uv, dx, dy).xyz;
  vec2 bump = decodeBump(relief.xy);
  sum.relief += weight * vec4(bump.x * right + bump.y * up, relief.z);
#else
  sum.relief.w += weight * .9;
#endif
}

void addPlanes(inout Texel sum, float weight, Projection p, vec3 phase, float scale, float slot) {
  vec3 at = p.position * scale + phase, dx = p.dpdx * scale, dy = p.dpdy * scale;
  vec3 w = weight * p.weights;
  // The signs keep an image upright and unmirrored from outside.
  if (p.weights.y > 0.) addPlane(sum, w.y, vec3(p.facing.y, 0, 0), vec3(0, 0, -1), vec3(p.facing.y * at.x, at.z, slot), dx.xz * vec2(p.facing.y, 1), dy.xz * vec2(p.facing.y, 1));
  if (p.weights.x > 0.) addPlane(sum, w.x, vec3(0, 0, -p.facing.x), vec3(0, 1, 0), vec3(-p.facing.x * at.z, -at.y, slot), dx.zy * vec2(p.facing.x, 1), dy.zy * vec2(p.facing.x, 1));
  if (p.weights.z > 0.) addPlane(sum, w.z, vec3(p.facing.z, 0, 0), vec3(0, 1, 0), vec3(p.facing.z * at.x, -at.y, slot), dx.xy * vec2(-p.facing.z, 1), dy.xy * vec2(-p.facing.z, 1));
}

// Two devices hide tiling. Far ground takes the image 8 and then 64 times as large, before its repeats are small
// enough to form a pattern. And within each such band, contours of noise shift the image by different amounts, after
// Inigo Quilez. Only pixels on a band's edge or on a contour fetch twice.
Texel sampleTexture(Ground g, Projection p, vec3 phase, float scale, float slot, bool isDetiled) {
  Texel sum = Texel(vec4(0), vec4(0));
#ifdef DETILE
  float bands = isDetiled ? clamp(log2(g.range * scale / 15.) / 3. + .2 * g.fine.z, 0., 1.99) : 0.;
  float nearBand = floor(bands);
  float farShare = smoothstep(0., .3, bands - nearBand);
  for (float band = nearBand + step(1., farShare); band <= nearBand + sign(farShare); band++) {
    float bandWeight = band == nearBand ? 1. - farShare : farShare;
    float shrink = exp2(-3. * band);
    float contour = isDetiled ? (band == 0. ? 9. * g.fine.w : band == 1. ? 9. * g.coarse.w : 2. * g.coarse.z) : 0.;
    float low = floor(contour);
    float highShare = smoothstep(.38, .62, contour - low);
    for (float variant = low + step(1., highShare); variant <= low + sign(highShare); variant++) {
      float weight = bandWeight * (variant == low ? 1. - highShare : highShare);
      // No shift in height, so that strata stay level.
      addPlanes(sum, weight, p, phase * shrink + variant * vec3(.382, 0., .718), scale * shrink, slot);
    }
  }
  if (isDetiled) sum.albedo.rgb *= 1. + g.coarse.z * vec3(.34, .26, .22) + g.fine.z * vec3(.22, .2, .18);
#else
  addPlanes(sum, 1., p, phase, scale, slot);
#endif
  return sum;
}
