const float RISE = .02;

Paint paint(vec2 uv) {
  float beds = fbm(uv, vec2(5), 4, .6, 1);
  Paint p = Paint(vec3(.45, .42, .38), .35, 1.);
  vec2 bent = warp(uv, 24., .005, 10);
  addStones(p, bent, 140., .85, .04, vec3(.42, .4, .38), vec3(.6, .58, .54), 21);
  addStones(p, bent, 66., .6, .13, vec3(.42, .41, .39), vec3(.62, .6, .56), 22);
  addStones(p, bent, 31., .3, .28, vec3(.43, .42, .4), vec3(.62, .6, .56), 23);
  addStones(p, bent, 13., .1, .5, vec3(.46, .45, .43), vec3(.58, .56, .53), 24);
  float pits = fbm(uv, vec2(90), 3, .6, 30);
  p.color *= 1. + .12 * beds + .1 * pits + .08 * grain(uv);
  p.height += .15 * beds + .02 * pits - .05;
  return p;
}
