const float RISE = .085;

Paint paint(vec2 uv) {
  vec2 bent = warp(uv, 5., .022, 1);
  // The shear keeps the period, and makes the beds dip.
  vec2 large = facets(bent, vec2(3, 4), 11), medium = facets(vec2(bent.x + bent.y, bent.y), vec2(7, 12), 12);
  vec2 small = facets(bent, vec2(23, 29), 13);
  float rough = fbm(uv, vec2(24), 5, .6, 20);
  float height = .5 + .72 * (.55 - large.x) + .26 * (.55 - medium.x) + .07 * (.55 - small.x) + .024 * rough;

  Cell block = voronoi(warp(uv, 11., .018, 30), vec2(4, 6), 14);
  float crack = (1. - smoothstep(0., .035, block.edge)) * smoothstep(-.1, .4, noise(uv, vec2(5), 41));
  float stain = fbm(uv, vec2(7, 2), 5, .65, 50);

  vec3 color = mix(vec3(.36, .365, .37), vec3(.46, .445, .415), smoothstep(-.5, .5, fbm(bent, vec2(3, 6), 4, .6, 60)));
  color *= .9 + .1 * large.y + .1 * medium.y + .06 * small.y + .13 * rough + .16 * stain + .09 * grain(uv);
  color *= (1. - .4 * crack) * (1. - .3 * smoothstep(.55, .95, large.x)) * (1. - .2 * smoothstep(.55, .9, medium.x));
  float lichen = smoothstep(.42, .55, fbm(uv, vec2(10), 5, .8, 70));
  return Paint(mix(color, vec3(.5, .51, .43), .5 * lichen), height - .03 * crack, .85);
}
