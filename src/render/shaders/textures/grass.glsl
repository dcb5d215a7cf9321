const float RISE = .0018;

Paint paint(vec2 uv) {
  float tufts = fbm(uv, vec2(13), 4, .7, 1);
  float dry = smoothstep(-.2, .7, fbm(uv, vec2(9), 4, .7, 7));
  vec2 lean = vec2(noise(uv, vec2(14), 20), noise(uv, vec2(14), 21));
  Paint p = Paint(mix(vec3(.21, .25, .13), vec3(.3, .27, .16), dry), .12, 1.);

  for (int layer = zero; layer < 5; layer++) {
    vec2 period = vec2(52 + 15 * layer);
    for (int i = zero; i < 9; i++) {
      vec2 cell = floor(uv * period) + vec2(i % 3, i / 3) - 1.;
      vec4 id = random(cell, period, 30 + layer);
      vec2 offset = uv * period - cell - id.xy;
      vec2 axis = normalize(id.zw - .5 + .55 * lean);
      float along = dot(offset, axis) * .5 + .5;
      float across = abs(dot(offset, vec2(-axis.y, axis.x)) + (id.x - .5) * along * along * .5);
      float width = period.x * .0013 * (1.15 - along * along);
      float kind = fract(id.x * 37.);
      float height = .2 + .42 * along + .25 * fract(id.y * 29.) + .22 * tufts;
      if (along < 0. || along > 1. || across > width || height < p.height) continue;
      vec3 green = mix(vec3(.28, .37, .18), vec3(.42, .48, .25), kind);
      vec3 color = mix(green, vec3(.56, .53, .35), smoothstep(.93 - .3 * dry, 1.05 - .2 * dry, fract(id.z * 23.)));
      p = Paint(mix(p.color, color * (.68 + .55 * height), saturate(3. - 3. * across / width)), height, 1.);
    }
  }
  return p;
}
