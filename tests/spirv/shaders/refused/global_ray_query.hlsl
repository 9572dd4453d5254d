// args: -T cs_6_5 --target-env=vulkan1.2
RayQuery<RAY_FLAG_NONE> query;  // error: spirv-unsupported
[numthreads(1, 1, 1)] void main() { query.Proceed(); }
