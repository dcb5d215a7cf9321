const float RISE = .02;

Paint paint(vec2 uv) {
  vec2 bent = warp(uv, 6., .016, 1);
  Cell floe = voronoi(bent, vec2(4), 10), shard = voronoi(bent, vec2(13), 11);
  float frost = smoothstep(-.5, 1., fbm(uv, vec2(14), 6, .85, 20));
  float cracks = max(1. - smoothstep(0., .03, floe.edge), (1. - smoothstep(0., .04, shard.edge)) * shard.id.x * .6);
  vec3 color = mix(vec3(.5, .62, .69), vec3(.53, .65, .71), floe.id.y);
  color = mix(color, vec3(.87, .92, .95), max(.4 * frost, .75 * cracks));
  float height = .5 + .1 * fbm(uv, vec2(8), 4, .5, 30) - .06 * cracks + .01 * frost * grain(uv);
  return Paint(color, height, .22 + .45 * frost);
}
