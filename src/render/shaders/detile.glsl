// Two devices hide tiling. Far ground takes an image larger, in two steps, before its repeats are small enough
// to form a pattern. And within each such band, contours of noise shift the image by different amounts, after Inigo
// Quilez. A pixel lies between two bands and two contours in each; only on an edge do several of those have weight.
struct Detiling {
  vec4 weights;  // near band, low and high contour; far band, low and high contour
  vec2 contours; // the low one of each band
  bool isFirst;  // the near band is the first
  vec3 tint;
};

Detiling detilingAt(Ground g, float scale) {
  float bands = clamp(log2(g.range * scale / 15.) / 3. + .2 * g.fine.w, 0., 1.99);
  float farShare = smoothstep(0., .14, fract(bands));
  vec2 noise = bands < 1. ? vec2(5. * g.fine.w, 5. * g.coarse.w) : vec2(5., 2.6) * g.coarse.w;
  vec2 highShare = smoothstep(.45, .55, fract(noise));
  vec4 weights = vec4(1. - highShare, highShare).xzyw * vec2(1. - farShare, farShare).xxyy;
  vec3 tint = 1. + g.coarse.z * vec3(.34, .26, .22) + g.fine.z * vec3(.22, .2, .18);
  return Detiling(weights, floor(noise), bands < 1., tint);
}

// `shrinking` is 1 over the growth from band to band, or 0 for an image that is laid as it is.
Texel sampleTexture(Projection p, Detiling d, float shrinking, Laying laying) {
  Texel sum = Texel(vec4(0), vec4(0));
#ifdef DETILE
  bool isDetiled = shrinking > 0.;
  vec4 left = isDetiled ? d.weights : vec4(1, 0, 0, 0);
  vec4 contours = isDetiled ? d.contours.xxyy + vec4(0, 1, 0, 1) : vec4(0);
  float shrink = isDetiled && !d.isFirst ? shrinking : 1.;
  do {
    // Takes the first that has weight, so that the pixels of a group run this together whichever they need.
    if (left.x + left.y == 0.) {
      left = vec4(left.zw, 0, 0);
      contours.xy = contours.zw;
      shrink *= shrinking;
    }
    vec2 taken = left.x > 0. ? vec2(left.x, contours.x) : vec2(left.y, contours.y);
    left.xy = vec2(0., left.x > 0. ? left.y : 0.);
    vec3 phase = laying.phase * shrink + taken.y * vec3(.382, .271, .718);
    addPlanes(sum, p, Laying(phase, laying.scale * shrink, laying.slot, taken.x, laying.density + log2(shrink)));
  } while (left.y + left.z + left.w > 0.);
  if (isDetiled) sum.albedo.rgb *= d.tint;
#else
  addPlanes(sum, p, laying);
#endif
  return sum;
}
