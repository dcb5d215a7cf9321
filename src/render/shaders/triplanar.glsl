uniform sampler2DArray albedoMaps, reliefMaps;

// One plane at one pixel, in metres. It is worked out once, for all the layers that the pixel has.
struct Plane {
  float weight;
  vec2 flip; // keeps an image upright and unmirrored from outside; its top row is at t = 0
#ifdef SHORTCUTS
  vec2 reach;  // from the pixel's centre to each of its two taps
  float level; // the mipmap level, for one texel a metre
#else
  vec2 dx, dy;
#endif
};

// Vectors are in the projection's frame, which is the world's turned about Y.
struct Projection {
  vec2 turn; // cosine and sine
  vec3 position;
  Plane x, y, z;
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

Plane planeOf(float weight, vec2 flip, vec2 dx, vec2 dy) {
#ifdef SHORTCUTS
  if (weight == 0.) return Plane(0., flip, vec2(0), 0.);
  vec2 squares = vec2(dot(dx, dx), dot(dy, dy));
  vec2 logs = log2(vec2(max(squares.x, squares.y), abs(dx.x * dy.y - dx.y * dy.x)) + 1e-30);
  // How often the footprint's width doubles to make its length.
  float stretch = clamp(logs.x - logs.y, 0., MAX_STRETCH);
  return Plane(weight, flip, .25 * min(stretch, 1.) * flip * (squares.x > squares.y ? dx : dy), .5 * logs.x - stretch);
#else
  return Plane(weight, flip, dx * flip, dy * flip);
#endif
}

Projection project(Ground g, vec2 turn, float sharpness) {
  vec3 normal = turned(g.normal, turn), dx = turned(g.dpdx, turn), dy = turned(g.dpdy, turn);
  vec3 facing = 2. * step(0., normal) - 1.;
  vec3 weights = planeWeights(normal, sharpness);
  return Projection(
    turn,
    turned(g.position, turn),
    planeOf(weights.x, vec2(-facing.x, -1), dx.zy, dy.zy),
    planeOf(weights.y, vec2(facing.y, 1), dx.xz, dy.xz),
    planeOf(weights.z, vec2(facing.z, -1), dx.xy, dy.xy)
  );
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

// The level or the gradients are always explicit: neighbouring pixels may have taken another branch.
#ifdef SHORTCUTS
// Two bilinear taps, apart along the footprint and half a mipmap level apart. They filter between levels and along the
// footprint at once, for a third of what `textureGrad` costs.
Texel fetch(Plane plane, vec3 uv, Laying laying) {
  float level = plane.level + laying.density;
  vec3 reach = vec3(plane.reach * laying.scale * saturate(level + 2.), 0.);
  return Texel(
    .5 * (textureLod(albedoMaps, uv - reach, level - .25) + textureLod(albedoMaps, uv + reach, level + .25)),
    RELIEF(.5 * (textureLod(reliefMaps, uv - reach, level - .25) + textureLod(reliefMaps, uv + reach, level + .25)))
  );
}
#else
Texel fetch(Plane plane, vec3 uv, Laying laying) {
  vec2 dx = plane.dx * laying.scale, dy = plane.dy * laying.scale;
  return Texel(textureGrad(albedoMaps, uv, dx, dy), RELIEF(textureGrad(reliefMaps, uv, dx, dy)));
}
#endif

// `bump` is along the plane's two axes.
void addPlane(inout vec4 albedo, inout vec2 bump, inout float roughness, Plane plane, vec2 at, Laying laying) {
  float weight = laying.weight * plane.weight;
  Texel texel = fetch(plane, vec3(at * plane.flip, laying.slot), laying);
  albedo += weight * texel.albedo;
  roughness += weight * texel.relief.z;
  bump += weight * decodeBump(texel.relief.xy) * vec2(plane.flip.x, -plane.flip.y);
}

void addPlanes(inout Texel sum, Projection p, Laying laying) {
  vec3 at = p.position * laying.scale + laying.phase;
  if (p.y.weight > 0.) addPlane(sum.albedo, sum.relief.xz, sum.relief.w, p.y, at.xz, laying);
  if (p.x.weight > 0.) addPlane(sum.albedo, sum.relief.zy, sum.relief.w, p.x, at.zy, laying);
  if (p.z.weight > 0.) addPlane(sum.albedo, sum.relief.xy, sum.relief.w, p.z, at.xy, laying);
}
