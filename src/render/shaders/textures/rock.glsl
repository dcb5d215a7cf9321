const float RISE = .11;

Paint paint(vec2 uv) {
  vec2 bent = warp(warp(uv, 5., .02, 1), 26., .004, 7);
  // The shear keeps the period, and makes the beds dip.
  vec2 large = facets(bent, vec2(3, 4), 11), medium = facets(vec2(bent.x + bent.y, bent.y), vec2(7, 13), 12);
  vec2 small = facets(bent, vec2(21, 31), 13), chips = facets(bent, vec2(67, 83), 15);
  float rough = fbm(uv, vec2(32), 5, .72, 20);
  float height = .5 + .62 * (.55 - large.x) + .26 * (.55 - medium.x) + .085 * (.55 - small.x) + .026 * (.55 - chips.x) + .014 * rough;

  // Faces meet in ridges that weather pale; the joints between slabs hold shade and dirt.
  Cell slab = voronoi(bent, vec2(5, 11), 14);
  float joint = (1. - smoothstep(0., .09, slab.edge)) * smoothstep(0., .5, noise(uv, vec2(7), 41));
  float stain = fbm(uv, vec2(7, 3), 6, .75, 50);

  vec3 color = mix(vec3(.35, .355, .365), vec3(.43, .42, .4), smoothstep(-.5, .5, fbm(bent, vec2(3, 6), 4, .6, 60)));
  color *= .76 + .14 * large.y + .16 * medium.y + .14 * small.y + .12 * chips.y + .2 * rough + .18 * stain + .16 * grain(uv);
  color *= (1. - .3 * joint) * (1. - .34 * smoothstep(.5, .9, large.x)) * (1. - .3 * smoothstep(.5, .85, medium.x));
  color *= (1.06 - .26 * smoothstep(.45, .85, small.x)) * (1.04 - .16 * smoothstep(.45, .85, chips.x));
  float lichen = smoothstep(.55, .7, fbm(uv, vec2(12), 6, .92, 70));
  return Paint(mix(color, vec3(.5, .52, .45), .55 * lichen), height - .03 * joint, .9);
}
