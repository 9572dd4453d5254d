#version 450
#extension GL_EXT_buffer_reference : require
// args: --target-env=vulkan1.2
// has: OpMemberDecorate %Flag 0 Coherent
layout(buffer_reference) coherent buffer Flag { uint value; };
layout(push_constant) uniform Root { Flag flag; };
void main() { flag.value = 1; }
