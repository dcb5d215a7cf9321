#ifdef DEBUG
// Only albedo is a colour; the other views are written as plain numbers.
vec3 debugColor(Ground g, Surface s, Blend blend) {
#if defined(DEBUG_ALBEDO)
  return encodeOutput(s.albedo);
#elif defined(DEBUG_NORMALS)
  return .5 + .5 * s.normal;
#elif defined(DEBUG_LEVELS)
  return mix(legendColor(patchInfo.x), legendColor(patchInfo.x + 1), morph);
#elif defined(DEBUG_WIREFRAME)
  vec2 point = vertexUv.xy * float(RING * CHUNK_VERTICES) - .5;
  vec3 lines = vec3(point, point.x + point.y);
  vec3 pixelsAway = abs(fract(lines + .5) - .5) / fwidth(lines);
  float line = 1. - saturate(min(pixelsAway.x, min(pixelsAway.y, pixelsAway.z)));
  return mix(vec3(.15 + .2 * dot(g.normal, sunDirection)), .4 + .6 * legendColor(patchInfo.x), line);
#else
  return blend.legend;
#endif
}
#endif
