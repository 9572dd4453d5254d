// Code that means the same in GLSL, HLSL and C++: each function below is both the shader and its reference.
#include "tests/spirv/execution/execution.h"

/// Defines a test of the declarations that follow, which include `int compute(int x)`.
#define SHADERD_EXPECT_SAME_AS_CPP(name, ...)                              \
  namespace name##Reference{__VA_ARGS__} TEST_F(Execution, name##InGlsl) { \
    expectGlslFunction(#__VA_ARGS__, name##Reference::compute);            \
  }                                                                        \
  TEST_F(Execution, name##InHlsl) {                                        \
    expectHlslFunction(#__VA_ARGS__, name##Reference::compute);            \
  }

namespace shaderd::test {
namespace {

// NOLINTBEGIN: the functions are shader code, and exercise what C++ style avoids.
// clang-format off

SHADERD_EXPECT_SAME_AS_CPP(LoopsBreakAndContinue,
  int compute(int x) {
    int sum = 0;
    for (int i = 0; i < 10; ++i) {
      if (i == x) { continue; }
      int j = 0;
      do {
        if (++j == 2) { continue; }
        if (i * j > x + 12) { break; }
        sum += i * j;
      } while (j < 4);
      if (sum > 150) { return -sum; }
    }
    while (true) {
      if (sum-- < 40) { break; }
    }
    return sum;
  })

SHADERD_EXPECT_SAME_AS_CPP(SwitchesInsideLoops,
  int compute(int x) {
    int sum = 0;
    for (int i = 0; i < 3; i++) {
      switch (x + i) {
        case -2: case 4: sum += 100; break;
        default: sum += 1; break;
        case 7: continue;
        case 9: { if (i == 1) { break; } return sum - 7; }
      }
      sum *= 2;
    }
    return sum;
  })

SHADERD_EXPECT_SAME_AS_CPP(ShortCircuitsSkipSideEffects,
  int compute(int x) {
    int count = 0;
    bool a = x > 3 && ++count > 0;
    bool b = x < 10 || (count += 10) > 10;
    int c = x < 0 ? (count += 100) : (x > 5 ? count-- : 4);
    return count * 8 + (a ? 1 : 0) + (b ? 2 : 0) + c;
  })

SHADERD_EXPECT_SAME_AS_CPP(IntegerOperatorsKeepTheirSigns,
  int compute(int x) {
    int y = (x * 37) / 5 + (x >> 1) - (~x & 12) + ((x + 8) << 3 ^ 5);
    y += int(uint(x) >> 28) + int(uint(x) / 1000000000u);
    y += uint(x) < 5u ? 1000 : 0;
    return y + int(float(x) * 0.75f);
  })

SHADERD_EXPECT_SAME_AS_CPP(ParametersAndStructsAreCopies,
  struct Pair { int first; int rest[3]; };
  int spoil(Pair pair, int index) { pair.rest[index] += 50; index = 9; return pair.rest[1] + index; }
  int compute(int x) {
    Pair pair;
    pair.first = x;
    for (int i = 0; i < 3; ++i) { pair.rest[i] = x * i; }
    int index = x & 1;
    Pair other = pair;
    other.first = spoil(pair, index);
    return other.first + pair.rest[index] + index + pair.first;
  })

// clang-format on
// NOLINTEND

}  // namespace
}  // namespace shaderd::test
