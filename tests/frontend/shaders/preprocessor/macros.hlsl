// options: -T lib_6_6
#define ASSERT(condition) _Static_assert(condition, #condition);
#define LEVEL(effect) LEVEL_##effect
#define LEVEL_FOG 2
#if LEVEL(FOG) < 2
#error Pasted names are rescanned.
#endif

#define SUM(first, ...) (first + REST(__VA_ARGS__))
#define REST(a, b) (a + b)
ASSERT(SUM(1, 2, 3) == 6)

// A macro is not expanded inside itself.
static const int self = 1;
#define self (self + 1)
ASSERT(self == 2)

// An argument is expanded first, unless it is pasted.
#define JOIN(a, b) a##b
#define JOIN_EXPANDED(a, b) JOIN(a, b)
#define ONE 1
static const int ONE2 = 7;
ASSERT(JOIN(ONE, 2) == 7 && JOIN_EXPANDED(ONE, 2) == 12 && JOIN(, 5) == 5 && JOIN(5, ) == 5)

// A name that is not followed by a parenthesis is left alone, and one may follow from outside the macro.
static const int REST = 4;
#define ALIAS REST
ASSERT(REST == 4 && ALIAS(1, 2) == 3)

#line 100
ASSERT(__LINE__ == 100 && __COUNTER__ + 1 == __COUNTER__ && __HLSL_VERSION == 2021)

static int few = REST(1);  // error: macro-arguments
static int JOIN(a, +) 1;   // error: invalid-paste
#define EDGE(a) a##        // error: invalid-paste
#define TWIN(a, a) a       // error: malformed-directive
#define ONE 2              // warning: macro-redefined
