#include "spirv/run/machine/kernels.h"

#include <algorithm>

#ifdef SHADERD_WIDE_KERNELS
#include <cpuid.h>
#include <immintrin.h>
#endif

namespace shaderd::spirv::run {

#ifdef SHADERD_WIDE_KERNELS
namespace {

/// xsimd's own test does not ask whether the operating system saves the wide registers. `__builtin_cpu_supports` would
/// question the processor at the start of every command, which is slow in a virtual machine.
[[gnu::target("xsave")]] bool canRunAvx2Kernels() {
  constexpr unsigned kBasic = bit_OSXSAVE | bit_FMA;
  constexpr unsigned kExtended = bit_AVX2 | bit_BMI;
  constexpr unsigned kSavesVectors = 0b110;
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  return __get_cpuid(1, &eax, &ebx, &ecx, &edx) != 0 && (ecx & kBasic) == kBasic &&
         (_xgetbv(0) & kSavesVectors) == kSavesVectors && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 &&
         (ebx & kExtended) == kExtended;
}

}  // namespace
#endif

Kernel Kernels::find(Operation operation) const {
  const auto row = std::ranges::find(arithmetic, operation, &Row::operation);
  return row != arithmetic.end() ? row->kernel : nullptr;
}

const std::vector<Kernels>& availableKernels() {
  static const std::vector<Kernels> available = [] {
    std::vector<Kernels> found;
#ifdef SHADERD_WIDE_KERNELS
    if (canRunAvx2Kernels()) {
      found.push_back(avx2Kernels());
    }
#endif
    found.push_back(baselineKernels());
    return found;
  }();
  return available;
}

}  // namespace shaderd::spirv::run
