// args: -T ms_6_5 --target-env=d3d
[outputtopology("point")] [numthreads(1, 1, 1)]
void main(out indices uint4 corners[1]) {}  // error: spirv-unsupported
