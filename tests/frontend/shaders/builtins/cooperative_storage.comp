#version 460
// options: --stage=comp --target-env=vulkan1.3
#extension GL_NV_cooperative_vector : require
struct Weight { float value; };
layout(binding = 0) buffer Data { Weight weights[4]; float numbers[]; };
void main() {
  coopvecNV<float, 4> narrow;
  coopvecNV<double, 4> wide;
  coopVecLoadNV(narrow, numbers, 0);
  coopVecLoadNV(narrow, weights, 0);  // error: invalid-argument
  coopVecMatMulNV(wide, narrow, 1, numbers, 0, 1, 4, 4, 0, false, 16);  // error: invalid-argument
}
