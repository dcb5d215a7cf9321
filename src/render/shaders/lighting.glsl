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

uniform vec4 lamp;

// `visibility` is of the sun and of the sky. `daylight` is the share of all other light, which is 1 in the open.
vec3 lit(Surface s, vec3 toEye, vec2 visibility, float daylight) {
  vec3 ambient = mix(groundLight, skyLight, (.5 + .5 * s.normal.y) * visibility.y) * (.5 + .5 * visibility.y) * daylight;
  vec3 sun = sunColor * saturate(dot(s.normal, sunDirection)) * visibility.x;
#ifdef LAMP
  // It is held up and to the side of the eye, or no relief would show; and it is soft, or near walls would glare.
  vec3 toLamp = lamp.w * vec3(.04, .06, .04) - s.fromEye;
  float away = dot(toLamp, toLamp) / (lamp.w * lamp.w);
  ambient += lamp.rgb * (.15 + .85 * saturate(dot(s.normal, normalize(toLamp)))) * 1.6 * saturate(1. - away / 16.) / (.5 + away);
#endif
  vec3 color = s.albedo * (sun + ambient) + s.emission;
#ifdef SPECULAR
  color += sun * specular(s.normal, toEye, sunDirection, s.roughness);
#endif
  return color;
}
