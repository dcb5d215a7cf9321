const float RISE = .045;

Paint paint(vec2 uv) {
  vec2 bent = warp(uv, 3., .06, 1);
  float drifts = fbm(bent, vec2(3, 5), 3, .4, 10);
  float ripples = .5 - abs(fbm(bent, vec2(7, 18), 3, .45, 20));
  float crust = fbm(uv, vec2(64), 4, .7, 30);
  float height = .5 + .36 * drifts + .1 * ripples * smoothstep(-.4, .4, drifts) + .016 * crust;
  return Paint(vec3(.86, .88, .91) * (1. + .025 * drifts + .02 * crust + .02 * grain(uv)), height, .62 + .3 * grain(uv));
}
