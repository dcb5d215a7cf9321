#ifdef HOLES
uniform sampler2D holeMask;
uniform vec2 holePhase; // of the origin
uniform float holeScale, volumeRadius;

// `place` is from the origin.
vec2 holeUv(vec2 place) {
  return place * holeScale + holePhase;
}

bool isHole(vec2 place) {
  return texelFetch(holeMask, ivec2(floor(holeUv(place) * HOLE_SIDE)) & int(HOLE_SIDE) - 1, 0).r > .5;
}

// A volume takes the grid's place in its holes. The two overlap by a pixel, so that no crack shows between them.
void cutHoles(Ground g) {
  vec2 place = g.position.xz, pixel = .6 * (abs(g.dpdx.xz) + abs(g.dpdy.xz)), other = vec2(pixel.x, -pixel.y);
  if (!isHole(place) || distance(place, focusFromOrigin) > volumeRadius - 2. / (holeScale * HOLE_SIDE)) return;
  if (isHole(place + pixel) && isHole(place - pixel) && isHole(place + other) && isHole(place - other)) discard;
}
#endif
