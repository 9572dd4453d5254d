#include "spirv/run/machine/kernels.h"

#include <algorithm>

namespace shaderd::spirv::run {

Kernel Kernels::find(Operation operation) const {
  const auto row = std::ranges::find(arithmetic, operation, &Row::operation);
  return row != arithmetic.end() ? row->kernel : nullptr;
}

const std::vector<Kernels>& availableKernels() {
  static const std::vector<Kernels> available = [] {
    std::vector<Kernels> found;
#ifdef SHADERD_WIDE_KERNELS
    __builtin_cpu_init();
    // xsimd's own test does not ask whether the operating system saves the wide registers.
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi")) {
      found.push_back(avx2Kernels());
    }
#endif
    found.push_back(baselineKernels());
    return found;
  }();
  return available;
}

}  // namespace shaderd::spirv::run
