uniform sampler2DArray albedoMaps, reliefMaps;

// The three planes at one pixel, for all the layers that it has. Vectors are in metres, in the projection's frame,
// which is the world's turned about Y.
struct Projection {
  vec2 turn; // cosine and sine
  vec3 position, weights;
  vec3 facing; // 1 or -1, which keeps an image unmirrored from outside
#ifdef SHORTCUTS
  vec3 reach;  // from the pixel's centre to each of its two taps
  float level; // the mipmap level, for one texel a metre
#else
  vec3 dx, dy;
#endif
};

// A texture's values. As a sum, each is multiplied by its weight.
struct Texel {
  vec4 albedo; // and height
  vec4 relief; // bump as a vector, and roughness
};

vec3 turned(vec3 v, vec2 turn) {
#ifdef TURNED
  return vec3(turn.x * v.x + turn.y * v.z, v.y, turn.x * v.z - turn.y * v.x);
#else
  return v;
#endif
}

vec3 planeWeights(vec3 normal, float sharpness) {
  vec3 n = abs(normal), weights = n * n;
  weights *= weights;
  // Dividing by the largest first keeps the power from vanishing, and 0 has no logarithm.
  if (sharpness != 4.) weights = pow(n / max(n.x, max(n.y, n.z)) + 1e-9, vec3(sharpness));
#ifdef SHORTCUTS
  // Faint planes fade to nothing and are not fetched. Two of them together move a weight by under .05.
  weights = clamp(4. * (weights - .024 * (weights.x + weights.y + weights.z)), vec3(0), weights);
#endif
  return weights / (weights.x + weights.y + weights.z);
}

Projection project(Ground g, vec2 turn, float sharpness) {
  vec3 normal = turned(g.normal, turn), dx = turned(g.dpdx, turn), dy = turned(g.dpdy, turn);
  vec3 position = turned(g.position, turn), weights = planeWeights(normal, sharpness), facing = 2. * step(0., normal) - 1.;
#ifdef SHORTCUTS
  // The planes share one footprint: the mean of their own, by weight.
  vec3 across = 1. - weights;
  vec2 squares = vec2(dot(dx * dx, across), dot(dy * dy, across));
  vec2 logs = log2(vec2(max(squares.x, squares.y), dot(abs(cross(dx, dy)), weights)) + 1e-30);
  // How often the footprint's width doubles to make its length.
  float stretch = clamp(logs.x - logs.y, 0., MAX_STRETCH);
  return Projection(turn, position, weights, facing, .25 * min(stretch, 1.) * (squares.x > squares.y ? dx : dy), .5 * logs.x - stretch);
#else
  return Projection(turn, position, weights, facing, dx, dy);
#endif
}

#ifdef NORMAL_MAPS
#define RELIEF(fetched) fetched
#else
#define RELIEF(fetched) encodeRelief(vec2(0), .9)
#endif

// How one layer is laid on the planes.
struct Laying {
  vec3 phase;
  float scale, slot;
  float weight;  // of this sample, in its layer
  float density; // the logarithm of texels a metre
};

// The level or the gradients are always explicit: neighbouring pixels may have taken another branch. `bump` is along
// the plane's two axes. An image's top row is at t = 0.
void addPlane(inout vec4 albedo, inout vec2 bump, inout float roughness, float weight, vec2 flip, mat3x2 at, float slot, float level) {
  vec3 uv = vec3(at[0] * flip, slot);
#ifdef SHORTCUTS
  // Two bilinear taps, apart along the footprint and half a mipmap level apart. They filter between levels and along
  // the footprint at once, for a third of what `textureGrad` costs.
  vec3 other = vec3(at[1] * flip, slot);
  albedo += .5 * weight * (textureLod(albedoMaps, uv, level - .25) + textureLod(albedoMaps, other, level + .25));
  vec4 relief = RELIEF(.5 * (textureLod(reliefMaps, uv, level - .25) + textureLod(reliefMaps, other, level + .25)));
#else
  albedo += weight * textureGrad(albedoMaps, uv, at[1] * flip, at[2] * flip);
  vec4 relief = RELIEF(textureGrad(reliefMaps, uv, at[1] * flip, at[2] * flip));
#endif
  roughness += weight * relief.z;
  bump += weight * vec2(flip.x, -flip.y) * decodeBump(relief.xy);
}

void addPlanes(inout Texel sum, Projection p, Laying laying) {
  vec3 at = p.position * laying.scale + laying.phase, weights = laying.weight * p.weights;
#ifdef SHORTCUTS
  float level = p.level + laying.density;
  vec3 reach = p.reach * (laying.scale * saturate(level + 2.)), a = at - reach, b = at + reach, c = at;
#else
  float level = 0.;
  vec3 a = at, b = p.dx * laying.scale, c = p.dy * laying.scale;
#endif
  if (p.weights.y > 0.) addPlane(sum.albedo, sum.relief.xz, sum.relief.w, weights.y, vec2(p.facing.y, 1), mat3x2(a.xz, b.xz, c.xz), laying.slot, level);
  if (p.weights.x > 0.) addPlane(sum.albedo, sum.relief.zy, sum.relief.w, weights.x, vec2(-p.facing.x, -1), mat3x2(a.zy, b.zy, c.zy), laying.slot, level);
  if (p.weights.z > 0.) addPlane(sum.albedo, sum.relief.xy, sum.relief.w, weights.z, vec2(p.facing.z, -1), mat3x2(a.xy, b.xy, c.xy), laying.slot, level);
}
