// options: -T lib_6_6 --target-env=vulkan1.2
namespace A { static const int k = 1; int f() { return 1; } }
static int shared_ = 0;

int blocks() {
  { using A::k; }
  { using namespace A; }
  { enum { kInner }; }
  return k +  // error: undeclared-name
         f() +  // error: undeclared-name
         kInner;  // error: undeclared-name
}

void usesVulkan() { using namespace vk; uint scope = SubgroupScope; }
uint afterwards() { return SubgroupScope; }  // error: undeclared-name

int locals(int parameter) {
  int shared_ = 1;
  const int late = parameter;
  static int counter;
  struct Local {
    int a() { return shared_; }  // error: enclosing-local
    int b() { return parameter(); }  // error: enclosing-local
    int c() { return late; }  // error: enclosing-local
    int d() { return counter; }  // error: unsupported
    int e() { return ::shared_; }
  };
  return 0;
}

template <int N> int inTemplate() {
  const int kTwice = 2 * N;
  struct Local { int get() { return kTwice + N; } };
  Local local;
  return local.get();
}
static int instance = inTemplate<2>();
