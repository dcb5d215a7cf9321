in vec3 position, normal, color;
in vec4 placement; // from the origin; the material's row
in vec4 rotation;
in vec4 stretch;   // the scale; 1 for object space
in vec4 masking;   // the row of the masks, and their number; the height of the seam

uniform mat4 viewProjection;
uniform vec3 eyeFromOrigin;

out vec3 fromEye, meshNormal, meshColor, objectPosition;
flat out mat3 toWorld;
flat out vec4 meshRows; // the material's; the masks', and their number; 1 for object space
flat out vec2 meshSkin; // the height of the seam; -1 if it is mirrored

vec3 rotated(vec3 v, vec4 q) {
  return v + 2. * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

void main() {
  vec4 q = normalize(rotation);
  float mirror = stretch.x * stretch.y * stretch.z < 0. ? -1. : 1.;
  toWorld = mat3(rotated(vec3(1, 0, 0), q), rotated(vec3(0, 1, 0), q), rotated(vec3(0, 0, 1), q));
  objectPosition = position * stretch.xyz;
  // The cofactors of the scale keep a normal square to its surface, and divide by nothing.
  vec3 scaled = normal * stretch.yzx * stretch.zxy * mirror;
  meshNormal = toWorld * scaled / max(length(scaled), 1e-18);
  meshColor = color;
  meshRows = vec4(placement.w, masking.xy, stretch.w);
  meshSkin = vec2(masking.z, mirror);
  fromEye = placement.xyz - eyeFromOrigin + toWorld * objectPosition;
  gl_Position = viewProjection * vec4(fromEye, 1.);
}
