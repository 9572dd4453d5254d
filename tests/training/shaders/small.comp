#version 450

layout(local_size_x = 64) in;

struct Particle {
  vec4 position;
  vec4 velocity;
};

layout(std430, binding = 0) buffer Particles { Particle particles[]; };
layout(binding = 1, rgba8) uniform writeonly image2D trails;
layout(binding = 2) uniform Step { float seconds; uint count; } frame;
shared vec4 neighbours[64];

void main() {
  uint index = gl_GlobalInvocationID.x;
  neighbours[gl_LocalInvocationID.x] = particles[min(index, frame.count - 1)].position;
  barrier();
  if (index >= frame.count) return;
  vec3 pull = neighbours[0].xyz - particles[index].position.xyz;
  particles[index].velocity.xyz += pull / (length(pull) + 1.0) * frame.seconds;
  imageStore(trails, ivec2(particles[index].position.xy), vec4(1));
}
