layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 facing;

void main() {
  albedo = vec4(cutOut(), 1.);
  facing = vec4(.5 + .5 * normalize(vertexNormal + 1e-20), 1.);
}
