#version 450
layout(binding = 0) uniform Settings { float mode; int look; };
layout(location = 0) in float depth;
layout(location = 0) out vec4 paint;

void main() {
  // The code is taken to list all the values that occur.
  float byRange;
  if (mode < 0.5) byRange = 1.0;
  else if (mode < 1.5) byRange = 2.0;
  float inTurn;
  if (look == 0) inTurn = 1.0;
  if (look == 1) inTurn = 2.0;

  float byDepth;
  if (depth < 0.5) byDepth = 1.0;
  if (depth > 1.5) byDepth = 2.0;
  float inner;
  if (depth < 0.5) {
    if (look == 1) inner = 1.0;
  } else inner = 2.0;
  float once;
  if (look == 3) once = 1.0;

  paint.xy = vec2(byRange, inTurn);
  paint.z = byDepth;  // warning: maybe-uninitialized
  paint.x += inner;  // warning: maybe-uninitialized
  paint.w = once;  // warning: maybe-uninitialized
}
