// options: -T lib_6_6
// Each overload returns a type of another size, which tells which was chosen.
int1 pick(int value);
int2 pick(uint value);
int3 pick(float value);
int4 pick(float2 value);

int1 widen(half value);
int2 widen(double value);

int1 literal(float value);
int2 literal(double value);

int1 optional(int first, int second = 2);
void gap(int first = 1, int second);  // error: missing-default-argument

void calls(min16uint small, float4 four, float f) {
  _Static_assert(sizeof(pick(1)) == 4, "an integer literal prefers 'int'");
  _Static_assert(sizeof(pick(1.0)) == 12, "");
  _Static_assert(sizeof(pick(small)) == 8, "widening beats a change of sign");
  _Static_assert(sizeof(widen(f)) == 8, "widening beats narrowing");
  _Static_assert(sizeof(pick(int2(1, 2))) == 16, "a conversion beats a truncation");
  literal(1.0);  // error: ambiguous-call
  optional(1);
}

float sometimes(bool flag) {
  if (flag) {
    return 1;
  }
}  // error: missing-return

int directed(in int x);
void directed(out int x) { x = 1; }
int directed(in int x);
int directed(in int x) { return x; }
int callsDirected() { return directed(1); }
void directed(out int x) { x = 2; }  // error: redeclaration
