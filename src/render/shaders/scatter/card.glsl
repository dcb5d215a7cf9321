uniform vec3 extent; // the model's radius, bottom and top

// Half the width and height of a card that shows the whole model, from where `rise` is the sine of the elevation.
vec2 cardHalfSize(float rise) {
  return 1.04 * vec2(extent.x, .5 * (extent.z - extent.y) * sqrt(saturate(1. - rise * rise)) + extent.x * abs(rise));
}

float middleHeight() {
  return .5 * (extent.y + extent.z);
}
