// What is lit. A user's `surface` function may change albedo, normal, roughness and emission.
struct Surface {
  vec3 position; // world space, as exact as a float is there
  vec3 fromEye;  // exact anywhere
  vec3 normal;
  vec3 albedo;   // linear
  float roughness;
  vec3 emission;
};
