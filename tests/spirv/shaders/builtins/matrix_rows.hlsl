// HLSL's intrinsics take a matrix row by row, with their outputs too.
// args: --stage=comp
// count 2: Sin
// count 2: Cos
// count 3: UnpackHalf2x16
RWStructuredBuffer<float2x3> matrices;
RWStructuredBuffer<uint3> halves;

[numthreads(1, 1, 1)]
void main() {
  sincos(matrices[0], matrices[1], matrices[2]);
  matrices[3][0] = f16tof32(halves[0]);
}
