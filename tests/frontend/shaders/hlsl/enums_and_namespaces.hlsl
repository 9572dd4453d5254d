// options: -T lib_6_6
enum Channel { Red, Green = 4, Blue };
enum class Mode : uint { Off, On = Off + 2 };
enum Real : float { Zero };  // error: invalid-enum
_Static_assert(Blue == 5 && Channel::Green == 4 && (uint)Mode::On == 2, "");

namespace outer {
static const int kDepth = 1;
namespace inner { int depth() { return kDepth + 1; } }
}
namespace outer { using Index = uint; }
namespace { static const int kPrivate = 3; }
using outer::Index;
using namespace nowhere;  // error: undeclared-name

int use(Channel channel, Mode mode, Index index) {
  using namespace outer::inner;
  channel = 1;  // error: type-mismatch
  channel = (Channel)1;
  int raw = mode;  // error: type-mismatch
  channel++;  // error: invalid-operands
  switch (mode) {
    case Mode::Off: return channel + kPrivate;
    default: return mode == Mode::On ? depth() : ::outer::kDepth;
  }
}
}  // error: unbalanced-brace
