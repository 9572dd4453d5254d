// args: -T as_6_5 --target-env=vulkan1.1
// has: OpDecorate %payload_isVisible PerTaskNV
struct Payload { bool isVisible; };
groupshared Payload launched;
[numthreads(1, 1, 1)] void main() { DispatchMesh(1, 1, 1, launched); }
