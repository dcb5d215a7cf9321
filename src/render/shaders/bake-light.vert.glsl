in vec2 corner;
in vec4 chunk; // its wrapped index, and its corner in level-0 cells from the centre of the loaded ground

flat out vec4 bakedChunk;

void main() {
  bakedChunk = chunk;
  gl_Position = vec4((vec2(ivec2(chunk.xy) % RING) + corner) * (2. / float(RING)) - 1., 0., 1.);
}
