#ifdef HOLES
uniform sampler2D holeMask;
uniform vec2 holePhase; // of the origin
uniform float holeScale, volumeRadius;

// `place` is from the origin.
vec2 holeUv(vec2 place) {
  return place * holeScale + holePhase;
}

bool isHole(vec2 place) {
  return textureLod(holeMask, (floor(holeUv(place) * HOLE_SIDE) + .5) / HOLE_SIDE, 0.).r > .5;
}

// A volume takes the grid's place in its holes. The two overlap by a pixel, so that no crack shows between them.
void cutHoles(Ground g) {
  vec2 place = g.position.xz, fromFocus = place - focusFromOrigin;
  if (dot(fromFocus, fromFocus) > .98 * volumeRadius * volumeRadius || !isHole(place)) return;
  vec2 pixel = .6 * (abs(g.dpdx.xz) + abs(g.dpdy.xz)), other = vec2(pixel.x, -pixel.y);
  if (isHole(place + pixel) && isHole(place - pixel) && isHole(place + other) && isHole(place - other)) discard;
}
#endif
