in vec3 volumeNormal;
in vec2 volumeSkin;
flat in int volumeMaterial;

Ground readOffGrid() {
  locateGround(volumeMaterial);
  Ground g = turnedTo(readGround(), volumeNormal, saturate(volumeSkin.x));
  bareness = max(smoothstep(1., 2., abs(clearance) / SOIL), 1. - smoothstep(.2, .9, volumeSkin.y));
  return g;
}
