// What libFuzzer calls. Usage: fuzzer --target=NAME [--seed-into=FOLDER] [LIBFUZZER ARGUMENT...]
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "tests/fuzz/targets/target.h"
#include "tests/support/files.h"

namespace {

using namespace shaderd;

const fuzz::Target* target = nullptr;
std::vector<std::string> seeds;

/// libFuzzer ignores arguments that start with two dashes.
std::string_view optionValue(std::span<char*> arguments, std::string_view name) {
  const auto found = std::ranges::find_if(arguments, [name](std::string_view it) { return it.starts_with(name); });
  return found != arguments.end() ? std::string_view(*found).substr(name.size()) : "";
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t capacity);

int LLVMFuzzerInitialize(const int* count, char*** words) {
  const std::span arguments(*words, *count);
  const auto found = std::ranges::find(fuzz::kTargets, optionValue(arguments, "--target="), &fuzz::Target::name);
  if (found == fuzz::kTargets.end()) {
    std::fputs("--target= must name one of:", stderr);
    for (const fuzz::Target* known : fuzz::kTargets) {
      std::fprintf(stderr, " %s", std::string(known->name).c_str());
    }
    std::fputs("\n", stderr);
    std::exit(2);
  }
  target = *found;
  seeds = target->seeds();
  const std::filesystem::path folder = optionValue(arguments, "--seed-into=");
  for (std::size_t index = 0; index < seeds.size() && !folder.empty(); ++index) {
    test::writeFile(folder / ("seed-" + std::to_string(index)), seeds[index]);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  if (const std::string fault = target->findFault({data, size}); !fault.empty()) {
    std::fprintf(stderr, "FAULT: %s\n", fault.c_str());
    std::abort();
  }
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t capacity, unsigned seed) {
  fuzz::Mutator mutator(seed, seeds);
  if (mutator.below(4) == 0) {
    return LLVMFuzzerMutate(data, size, capacity);
  }
  return (mutator.*target->mutate)({data, size}).copy(data, capacity);
}
}
// NOLINTEND(readability-identifier-naming)
