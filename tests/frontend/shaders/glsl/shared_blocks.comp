#version 460
// options: --stage=comp --target-env=vulkan1.2
#extension GL_EXT_shared_memory_block : require
shared Floats { float real; };
shared Words { uint bits; } words;
shared float loose;                    // error: conflicting-layout
void main() { words.bits = uint(real); }
