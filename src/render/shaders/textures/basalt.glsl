const float RISE = .06;

Paint paint(vec2 uv) {
  vec2 bent = warp(uv, 7., .02, 1);
  vec2 lumps = facets(bent, vec2(6), 10), clinker = facets(bent, vec2(19), 11);
  Cell bubble = voronoi(uv, vec2(110), 12);
  float pore = (1. - smoothstep(.12, .34, length(bubble.offset))) * step(bubble.id.x, .35);
  float rough = fbm(uv, vec2(30), 4, .65, 20);
  float height = .5 + .55 * (.55 - lumps.x) + .18 * (.55 - clinker.x) + .035 * rough - .025 * pore;

  vec3 color = mix(vec3(.25, .25, .265), vec3(.29, .255, .24), smoothstep(.1, .7, fbm(uv, vec2(4), 5, .7, 30)));
  color *= (.92 + .14 * lumps.y + .1 * clinker.y + .16 * rough + .1 * grain(uv)) * (1. - .35 * pore);
  return Paint(color * (1. - .35 * smoothstep(.55, .9, lumps.x)), height, .8);
}
