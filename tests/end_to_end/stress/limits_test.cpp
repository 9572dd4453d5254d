// Past each limit there is an error that names it, within 2 GB of address space, and the next edit works.
#include "frontend/support/limits.h"

#include <gmock/gmock.h>

#include <functional>

#include "tests/end_to_end/client.h"
#include "tests/support/process.h"

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace shaderd::test {
namespace {

using namespace limits;

/// `pattern` for each number from 1 to `count`, which `@` stands for. `$` stands for the number before.
std::string numbered(std::string_view pattern, std::size_t count) {
  std::string text;
  for (std::size_t number = 1; number <= count; ++number) {
    for (const char character : pattern) {
      if (character == '@' || character == '$') {
        text += std::to_string(character == '@' ? number : number - 1);
      } else {
        text += character;
      }
    }
  }
  return text;
}

std::string doublingMacros(std::string_view first, std::size_t count) {
  return "#define M0 " + std::string(first) + "\n" + numbered("#define M@ M$ M$\n", count);
}

struct Excess {
  std::string name;
  std::size_t limit;
  std::function<std::string()> text;
};

// All are HLSL, which shares these with GLSL. The file that is open is "main.hlsl".
const Excess kExcesses[] = {
    {"FileBytes", kFileBytes, [] { return "/*" + std::string(kFileBytes, ' ') + "*/"; }},
    {"Brackets", kNesting, [] { return "static int a = " + numbered("(", 100'000) + "1;"; }},
    {"Blocks", kNesting, [] { return "void f() " + numbered("{", 1000) + numbered("}", 1000); }},
    {"Conditionals", kNesting, [] { return numbered("#if 1\n", 1000) + numbered("#endif\n", 1000); }},
    {"MacroArguments", kNesting, [] { return "#define F(x) x\n" + numbered("F(", 1000) + numbered(")", 1000); }},
    {"Types", kNesting, [] { return "struct S0 {};" + numbered("struct S@ { S$ s; };", 1000); }},
    {"ExpressionLength", kExpressionDepth, [] { return "static int a = " + numbered("1 + ", 100'000) + "1;"; }},
    {"IncludeDepth", kIncludeDepth, [] { return "#if 1\n#include \"main.hlsl\"\n#include \"main.hlsl\"\n#endif"; }},
    {"IncludeCount", kIncludeCount, [] { return numbered("#include \"empty.h\"\n", kIncludeCount + 1); }},
    {"IncludedBytes", kUnitIncludedBytes, [] { return numbered("#include \"comment.h\"\n", 2000); }},
    {"MacroParameters", kMacroParameters, [] { return "#define F(" + numbered("p@, ", kMacroParameters) + "q)"; }},
    {"ExpandedTokens", kExpandedTokens, [] { return doublingMacros("", 60) + "M60"; }},
    {"UnitExpandedTokens", kUnitExpandedTokens, [] { return doublingMacros("", 19) + numbered("M19;", 1000); }},
    {"Tokens", kUnitTokens, [] { return doublingMacros("a += 1;", 16) + numbered("void f@(int a) { M16 }", 1000); }},
    {"Declarations", kUnitDeclarations, [] { return std::string(kUnitDeclarations + 1, ';'); }},
    {"Dependencies", kUnitDependencies,
     [] { return numbered("void f(int a[@]);", 1000) + numbered("void g@(int a[1]) { f(a); }", 30'000); }},
    {"CallsOfOverloads", kUnitDependencies,
     [] { return numbered("void f(int a[@]);", 1000) + "void g(int a[1]) {" + numbered("f(a);", 500'000) + "}"; }},
    {"Overloads", kOverloads, [] { return numbered("void f(int a[@]);", 2 * kOverloads); }},
    {"UsedNamespaces", kUsedNamespaces, [] { return numbered("namespace n@ {} using namespace n@;", 1000); }},
    {"EntryPoints", kEntryPoints, [] { return numbered("[shader(\"vertex\")] void f@() {}", kEntryPoints + 1); }},
    {"Members", kTypeParts, [] { return "struct S0 {};" + numbered("struct S@ { S$ a, b; };", 60); }},
    {"EmptyElements", kTypeParts, [] { return "struct E {}; struct S { E e[60000][60000]; int i; }; S s = {1};"; }},
    {"EmptyMembers", kTypeParts, [] { return "struct E {}; struct S { E a[60000], b[60000]; };"; }},
    {"TypeArguments", kTypeParts,
     [] { return "template <class A, class B> struct P {}; typedef int T0;" + numbered("typedef P<T$, T$> T@;", 60); }},
    {"InstantiationDepth", kInstantiationDepth,
     [] { return "template <int N> int f() { return f<N + 1>(); } static int a = f<0>();"; }},
    {"Instances", kUnitInstances,
     [] {
       return "template <int N, int M> struct S { static const int v = S<N - 1, 2 * M>::v + S<N - 1, 2 * M + 1>::v; };"
              "template <int M> struct S<0, M> { static const int v = 1; }; static int a = S<30, 0>::v;";
     }},
    {"InstantiatedCode", kUnitInstantiatedCode,
     [] {
       return "template <int N> void f(int a) {" + numbered("a++;", 10'000) + "} void g() {" +
              numbered("f<@>(0);", 10'000) + "}";
     }},
    {"ConstantSize", kConstantComponents, [] { return "static int a[2000000]; static int b[] = {a};"; }},
    {"FoldedComponents", kUnitFoldedComponents,
     [] { return "struct S { int a[1000000]; };" + numbered("static const S s@ = (S)@;", 1000); }},
    {"Errors", kUnitErrors, [] { return numbered("int a@ = b;", 2 * kUnitErrors); }},
};

/// Caps the programs that start while it lives. The sanitizers and Node.js reserve far more than they use, and are
/// left alone. WebAssembly's memory has the same cap of its own.
class AddressSpaceCap {
#if defined(__linux__) && !SHADERD_IS_SANITIZED
 public:
  AddressSpaceCap() {
    getrlimit(RLIMIT_AS, &saved_);
    const rlimit capped{isUnderNode() ? saved_.rlim_cur : rlim_t{2} << 30, saved_.rlim_max};
    setrlimit(RLIMIT_AS, &capped);
  }
  ~AddressSpaceCap() {
    setrlimit(RLIMIT_AS, &saved_);
  }

 private:
  rlimit saved_{};
#endif
};

class Limits : public testing::TestWithParam<Excess> {};

TEST_P(Limits, AreNamedAndTheNextEditWorks) {
  [[maybe_unused]] const AddressSpaceCap cap;
  Session session;
  session.folder.write("empty.h", "");
  session.folder.write("comment.h", "/*" + std::string(1 << 20, ' ') + "*/");
  Buffer shader = session.open("main.hlsl", "// start\n");
  EXPECT_THAT(shader.errors(), testing::IsEmpty());

  const std::string text = GetParam().text();
  shader.replace("// start", text);
  EXPECT_THAT(shader.errors(),
              testing::Contains(testing::EndsWith("exceeds the limit of " + std::to_string(GetParam().limit))));

  shader.replace(text, "static int a = b;");
  EXPECT_THAT(shader.errors(), testing::ElementsAre("1: 'b' is not declared"));
}

INSTANTIATE_TEST_SUITE_P(Each, Limits, testing::ValuesIn(kExcesses), [](const auto& test) { return test.param.name; });

TEST(Budgets, CountInlinedCallsThatAddNoCode) {
  [[maybe_unused]] const AddressSpaceCap cap;
  Session session;
  const Buffer shader = session.open("main.hlsl", R"(Texture2D image;
SamplerState filter;
int f0(int x) { return x; }
)" + numbered("int f@(int x) { return f$(f$(x)); }\n", 60) +
                                                      R"(
float4 main() : SV_Target { return image.Sample(filter, 0, int2(f60(1), 0)); })");
  EXPECT_THAT(shader.ask("shaderd/spirv")["text"].get<std::string>(), testing::HasSubstr("OpFunctionCall"));
}

TEST(Budgets, RunOutWhereTheyWouldForAFreshUnit) {
  Session session;
  const std::string errors = numbered("int a@ = b;\n", kUnitErrors);
  Buffer edited = session.open("edited.hlsl", "// start\n" + errors);
  EXPECT_EQ(edited.errors().size(), kUnitErrors);
  edited.replace("// start", "int c = b, d = b;");
  EXPECT_EQ(edited.errors(), session.open("fresh.hlsl", edited.text()).errors());
  EXPECT_THAT(edited.errors().back(), testing::HasSubstr("the number of errors"));
}

}  // namespace
}  // namespace shaderd::test
