#version 460
struct Light {
  vec3 color  // error: syntax
  float radius;
}  // error: syntax

layout(location = 0 in vec3 normal;  // error: syntax

float shade(Light light) {
  float near = max(light.radius, dot(normal, light.color);  // error: syntax
  float far = near * 2.0  // error: syntax
  if (near > far {  // error: syntax
    return far;
  }
  int whole = far;  // error: type-mismatch
  return light.  // error: syntax
}

float after() { return shade(Light(normal, 1.0)).z; }  // error: swizzle-out-of-range
