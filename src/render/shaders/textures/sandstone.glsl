const float RISE = .05;

Paint paint(vec2 uv) {
  vec2 bent = vec2(uv.x, uv.y + .012 * fbm(uv, vec2(3), 4, .5, 1));
  float beds = fbm(bent, vec2(1, 7), 5, .68, 10);
  float ledges = smoothstep(-.14, .14, fbm(bent, vec2(2, 11), 2, .5, 20));
  vec2 blocks = facets(warp(uv, 6., .012, 25), vec2(6, 9), 30);
  float pits = fbm(uv, vec2(24, 48), 4, .6, 40);
  float height = .42 + .2 * beds + .13 * ledges + .3 * (.55 - blocks.x) + .035 * pits;

  vec3 color = mix(vec3(.58, .36, .25), vec3(.73, .53, .38), smoothstep(-.6, .6, beds));
  color = mix(color, vec3(.78, .68, .55), .6 * smoothstep(.3, .6, fbm(bent, vec2(1, 5), 3, .6, 50)));
  float varnish = smoothstep(.1, .8, fbm(uv, vec2(14, 2), 4, .6, 60));
  color *= .9 + .08 * ledges + .07 * blocks.y + .08 * pits - .14 * varnish + .07 * grain(uv);
  return Paint(color, height, .92);
}
