// Each fuzz target holds for its seeds and for a few mutations of them.
#include <gtest/gtest.h>

#include "tests/fuzz/targets/target.h"
#include "tests/fuzz/targets/validator.h"

namespace shaderd::fuzz {
namespace {

class Property : public testing::TestWithParam<const Target*> {};

TEST_P(Property, HoldsForSeedsAndTheirMutations) {
  constexpr int kMutations = 500;
  const Target& target = *GetParam();
  const std::vector<std::string> seeds = target.seeds();
  ASSERT_FALSE(seeds.empty());
  for (const std::string& seed : seeds) {
    EXPECT_EQ(target.findFault(seed), "") << seed;
  }
  Mutator mutator(1, seeds);
  for (int count = 0; count < kMutations; ++count) {
    const std::string input = (mutator.*target.mutate)(seeds[mutator.below(seeds.size())]);
    EXPECT_EQ(target.findFault(input), "") << input;
  }
  if (!canValidate()) {
    GTEST_SKIP() << "no module was validated: a current SPIRV-Tools is not installed";
  }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Property, testing::ValuesIn(kTargets),
                         [](const auto& test) { return std::string(test.param->name); });

}  // namespace
}  // namespace shaderd::fuzz
