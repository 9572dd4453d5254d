#version 450
#include "lighting.glsl"

layout(binding = 0) uniform sampler2D albedoMap;
layout(binding = 1) uniform Scene {
    vec3 sun;
    float bands;
} scene;

layout(location = 0) in vec3 normal;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
    vec3 albedo = texture(albedoMap, uv).rgb;
    float light = diffuse(normal, scene.sun);
#ifdef SMOOTH
    float shade = smoothstep(0.0, 1.0, light);
#else
    float shade = ceil(light * scene.bands) / scene.bands;
#endif
    colour = vec4(albedo * shade, 1.0);
}
