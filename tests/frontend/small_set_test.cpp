// A small set behaves the same on both sides of its inline size.
#include "frontend/support/small_set.h"

#include <gtest/gtest.h>

namespace shaderd {
namespace {

TEST(SmallSet, TakesEachValueOnce) {
  SmallSet<int, 4> numbers;
  for (int number = 0; number < 10; ++number) {
    EXPECT_TRUE(numbers.insert(number));
    for (int earlier = 0; earlier <= number; ++earlier) {
      EXPECT_FALSE(numbers.insert(earlier));
    }
  }
}

}  // namespace
}  // namespace shaderd
