void main() {
  if (readPictures(firstSource, pictureLevel()).a < .45) discard;
}
