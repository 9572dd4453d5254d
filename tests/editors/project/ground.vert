#version 450
#include "lighting.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out float brightness;

void main() {
    brightness = diffuse(position, vec3(0.0, 1.0, 0.0));
    gl_Position = vec4(position, 1.0);
}
