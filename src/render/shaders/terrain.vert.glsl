in vec2 gridPoint;
in vec4 placement;  // the patch's corner in level-0 cells from the origin; its level; its material's row
in vec4 addressing; // the patch's index, wrapped; the radius of its level's disc; a bit for each biome in it

uniform mat4 viewProjection;
uniform vec3 origin, eyeFromOrigin;
uniform vec2 focusFromOrigin;
uniform float cellSize;
uniform sampler2DArray heightAtlas;

out vec3 fromEye;
out float morph;
centroid out vec4 surfaceUv; // in this level's layer, and in the parent's
flat out ivec3 patchInfo;    // level, material row, biome bits
#if WEIGHT_IMAGES > 0 || defined(BAKED_LIGHT) || defined(DEBUG_WIREFRAME)
centroid out vec4 vertexUv;
#endif

const int PATCH_CELLS = CHUNK_CELLS / 2;

vec2 fromOrigin(ivec2 point, int level) {
  // Whole numbers until the last step, so that every patch gives a shared vertex the same bits.
  return (placement.xy + vec2(point << level)) * cellSize;
}

// 0 inside the disc, and 1 from just before its edge, where the coarser level takes over.
float morphAt(ivec2 point, int level) {
  float cell = cellSize * float(1 << level);
  float inside = addressing.z - .5 * cell - distance(fromOrigin(point, level), focusFromOrigin);
  return saturate(1. - inside / (MORPH_WIDTH * float(CHUNK_CELLS) * cell));
}

float heightOf(ivec2 texel, int level) {
  return texelFetch(heightAtlas, ivec3(texel, level), 0).r;
}

void main() {
  int level = int(placement.z);
  ivec2 point = ivec2(gridPoint);
  // A fully morphed vertex in the middle of a coarser edge would leave pinholes along it, so it joins its neighbour.
  if (any(equal(point % PATCH_CELLS, ivec2(0))) && morphAt(point, level) == 1.) point &= ~1;
  morph = morphAt(point, level);

  ivec2 index = ivec2(addressing.xy);
  ivec2 slot = (index >> 1) % RING, parentSlot = index >> 2;
  ivec2 inChunk = (index & 1) * PATCH_CELLS + point;
  ivec2 inParent = (index & 3) * PATCH_CELLS + point; // in half cells

  float height = heightOf(slot * CHUNK_VERTICES + inChunk, level);
  if (morph > 0.) {
    // The two ends of the parent's edge or diagonal through this vertex.
    ivec4 ends = (parentSlot * CHUNK_VERTICES).xyxy + ((inParent.xyxy + ivec4(1, 0, 0, 1)) >> 1);
    float coarse = .5 * (heightOf(ends.xy, level + 1) + heightOf(ends.zw, level + 1));
    height = morph == 1. ? coarse : mix(height, coarse, morph);
  }

  ivec2 inSurface = level == 0 ? inChunk : 2 * inChunk;
  surfaceUv = (vec4(slot * SURFACE_SAMPLES + inSurface, parentSlot * SURFACE_SAMPLES + inParent) + .5) / float(RING * SURFACE_SAMPLES);
#if WEIGHT_IMAGES > 0 || defined(BAKED_LIGHT) || defined(DEBUG_WIREFRAME)
  vertexUv = (vec4(slot * CHUNK_VERTICES + inChunk, vec2(parentSlot * CHUNK_VERTICES) + .5 * vec2(inParent)) + .5) / float(RING * CHUNK_VERTICES);
#endif
  patchInfo = ivec3(level, placement.w, addressing.w);

  vec2 place = fromOrigin(point, level);
  fromEye = vec3(place.x, height - origin.y, place.y) - eyeFromOrigin;
  gl_Position = viewProjection * vec4(fromEye, 1.);
}
