// Which declaration a name finds in HLSL's blocks, structs and buffers, run on a driver.
#include "tests/spirv/execution/execution.h"

namespace shaderd::test {
namespace {

TEST_F(Execution, HlslPrototypesFollowTheDefinitionsOfTheirStructs) {
  expectHlslFunction(R"(
    struct First;
    struct Second;
    First make(int x);
    int combine(First first, Second second);
    struct User { int scale; int apply(Second second); };
    struct First { int value; };
    struct Second { int value; static const Second kTable[2]; };
    const Second Second::kTable[2] = {{3}, {5}};
    int compute(int x) {
      User user = {100};
      return combine(make(x), Second::kTable[x & 1]) + user.apply(Second::kTable[0]);
    }
    First make(int x) { First first = {x}; return first; }
    int combine(First first, Second second) { return first.value * second.value; }
    int User::apply(Second second) { return scale * second.value; })",
                     [](int x) { return x * ((x & 1) != 0 ? 5 : 3) + 300; });
}

TEST_F(Execution, HlslLocalStructsSeeTheBlocksAroundThem) {
  expectHlslFunction(R"(
    static const int kStep = 7;
    typedef float Number;
    int compute(int x) {
      static const int kStep = 2;
      const int kTable[2] = {10, 20};
      const int kOwn = 1;
      { typedef int Number; }
      struct Local {
        static const int kOwn = 3;
        int parts[kOwn];
        int get(int index) { return kStep + kTable[index] + int((Number)1.5 * 200) + parts[2]; }
      };
      Local local = {0, 0, 1000};
      return local.get(x & 1) + kOwn;
    })",
                     [](int x) { return 1303 + ((x & 1) != 0 ? 20 : 10); });
}

TEST_F(Execution, HlslUsingEndsWithItsBlock) {
  expectHlslFunction(R"(
    namespace A { static const int k = 1; int f() { return 10; } int g(float x) { return 1000; } }
    namespace B { int f() { return 20; } int f(int x) { return 40; } }
    static const int k = 2;
    int g(int x) { return 2000; }
    int compute(int x) {
      int sum = x;
      { using A::k; sum += k; }
      { enum { k = 500 }; sum += k; }
      { using namespace A; sum += f() + g(x) + g(0.5f); }
      { using namespace B; struct Local { int get() { return f(); } }; Local local; sum += local.get(); }
      { using B::f; sum += f() + f(1); }
      return sum + 100 * k;
    })",
                     [](int x) { return x + 1 + 500 + 3010 + 20 + 60 + 200; });
}

TEST_F(Execution, HlslMembersSeeTheFunctionsOfTheStructsAndBuffersAroundThem) {
  expectHlslFunction(R"(
    int seed() { return 7; }
    struct Outer {
      int value;
      static int seed(Outer outer) { return outer.value; }
      static int seed() { return 1; }
      static const int kEarly = seed();
      struct Inner {
        int get(Outer outer) { return seed() * 10 + kLate + seed(outer) + later(); }
      };
      static const int kLate = 100;
      static int later() { return 1000; }
    };
    int pick(int x) { return 1; }
    cbuffer Constants {
      int pick(float x) { return 20000; }
      static int picked = pick(1.0f);
      struct Reader { int get() { return pick(1.0f); } };
    };
    int compute(int x) {
      Outer outer = {x};
      Outer::Inner inner;
      Reader reader;
      return Outer::kEarly + inner.get(outer) + picked + reader.get();
    })",
                     [](int x) { return x + 41111; });
}

}  // namespace
}  // namespace shaderd::test
