const float RISE = .018;

Paint paint(vec2 uv) {
  // Two trains of ripples take turns, which makes crests fork and end.
  float bend = fbm(uv, vec2(4, 5), 3, .42, 1);
  float first = sin(2. * PI * (dot(uv, vec2(5, 23)) + 1.5 * bend)), second = sin(2. * PI * (dot(uv, vec2(8, 26)) + 1.3 * bend));
  float ripple = mix(first, second, smoothstep(-.25, .25, noise(uv, vec2(5, 7), 8)));
  float mottle = fbm(uv, vec2(4), 5, .6, 20);
  float height = .5 + .15 * ripple * smoothstep(-.7, .4, noise(uv, vec2(3), 9)) + .2 * mottle + .012 * grain(uv);
  return Paint(vec3(.72, .65, .53) * (1. + .06 * mottle + .03 * ripple + .16 * grain(uv)), height, .9);
}
