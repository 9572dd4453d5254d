// Takes the place of optimizer.cpp in a build without SPIRV-Tools.
#include "spirv/tools/optimizer.h"

namespace shaderd::spirv {
namespace {

constexpr const char* kWithoutTools = "this build of shaderd does not include SPIRV-Tools";

}  // namespace

Validation validate(const Binary& /*binary*/, const Options& /*options*/) {
  return {Validation::Verdict::Unavailable, kWithoutTools};
}

Optimized optimize(const Binary& binary, const Options& /*options*/, Optimization goal) {
  return {binary, goal == Optimization::None ? "" : kWithoutTools};
}

}  // namespace shaderd::spirv
