@include shared.glsl

@fs grain
@include_block noise
@include tint.inc
out vec4 paint;
void main() {
  paint = tint(noise(0.5));
  paint += speckle();  // error: undeclared-name
}
@end
