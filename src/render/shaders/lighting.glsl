// GGX with Hammon's approximation of Smith's visibility, times π, for a dielectric.
float specular(vec3 n, vec3 v, vec3 l, float roughness) {
  vec3 h = normalize(v + l);
  float NoH = saturate(dot(n, h)), NoV = saturate(dot(n, v)), NoL = saturate(dot(n, l));
  // The floor keeps the highlight wider than a pixel.
  float a = max(roughness * roughness, .01);
  float k = a / (1. - NoH * NoH + NoH * NoH * a * a);
  float V = .5 / (mix(2. * NoL * NoV, NoL + NoV, a) + 1e-3);
  float grazing = 1. - saturate(dot(v, h));
  float F = .04 + .96 * (1. - a) * grazing * grazing * grazing * grazing * grazing;
  return k * k * V * F;
}

// `visibility` is of the sun and of the sky.
vec3 lit(Surface s, vec3 toEye, vec2 visibility) {
  vec3 ambient = mix(groundLight, skyLight, (.5 + .5 * s.normal.y) * visibility.y) * (.5 + .5 * visibility.y);
  vec3 sun = sunColor * saturate(dot(s.normal, sunDirection)) * visibility.x;
  vec3 color = s.albedo * (sun + ambient) + s.emission;
#ifdef SPECULAR
  color += sun * specular(s.normal, toEye, sunDirection, s.roughness);
#endif
  return color;
}
