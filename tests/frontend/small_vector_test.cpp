// A small vector behaves the same on both sides of its inline size.
#include "frontend/support/small_vector.h"

#include <gmock/gmock.h>

#include <vector>

namespace shaderd {
namespace {

using Numbers = SmallVector<int, 4>;

std::vector<int> contentsOf(const Numbers& numbers) {
  return {numbers.begin(), numbers.end()};
}

TEST(SmallVector, KeepsItsElementsThroughGrowthCopiesAndMoves) {
  Numbers numbers;
  std::vector<int> expected;
  for (int number = 0; number < 20; ++number) {
    numbers.push_back(number);
    expected.push_back(number);
    for (Numbers target : {Numbers{7}, Numbers{1, 2, 3, 4, 5, 6}}) {
      Numbers moved = target;
      target = numbers;
      EXPECT_EQ(contentsOf(target), expected);
      moved = std::move(target);
      EXPECT_EQ(contentsOf(moved), expected);
      EXPECT_EQ(contentsOf(Numbers(std::move(moved))), expected);
    }
  }
  numbers.removeIf([](int number) { return number % 8 != 0; });
  EXPECT_THAT(contentsOf(numbers), testing::ElementsAre(0, 8, 16));
}

}  // namespace
}  // namespace shaderd
