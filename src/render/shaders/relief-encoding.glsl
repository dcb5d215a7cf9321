// A relief texel holds bump, which is a tangent normal's xy over its z, and roughness. Unlike normals, bumps average
// correctly in mipmaps and between layers. Level ground is exactly 128.
vec4 encodeRelief(vec2 bump, float roughness) {
  return vec4((bump * 64. + 128.) / 255., roughness, 1.);
}

vec2 decodeBump(vec2 texel) {
  return texel * (255. / 64.) - 2.;
}

// The rise, as a share of a texture's width, that a painter's 16-bit height can hold.
const float PAINTED_RISE = .125;
