const float RISE = .022;

Paint paint(vec2 uv) {
  float clods = fbm(uv, vec2(10), 6, .62, 1);
  vec3 color = mix(vec3(.38, .31, .235), vec3(.5, .42, .32), smoothstep(-.6, .6, fbm(uv, vec2(4), 5, .7, 10)));
  Paint p = Paint(color * (1. + .2 * clods + .14 * grain(uv)), .47 + .26 * clods, 1.);
  vec2 bent = warp(uv, 30., .005, 20);
  addStones(p, bent, 130., .22, .06, vec3(.38, .34, .29), vec3(.56, .51, .44), 31);
  addStones(p, bent, 52., .1, .16, vec3(.4, .37, .33), vec3(.56, .52, .46), 32);
  addStones(p, bent, 21., .05, .32, vec3(.42, .39, .35), vec3(.53, .5, .45), 33);
  p.color *= 1. + .07 * grain(uv + .5);
  return p;
}
