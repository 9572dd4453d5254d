// options: -T lib_6_6
struct Base { int id; };
struct Derived : Base { int extra; };
enum Flag { Low = 1, High = 2 };
RWBuffer<float> results;

void bump(inout int value) { ++value; }
void rename(inout Base base) { base.id = 1; }
void clear(out float value) { value = 0; }
void fill(inout RWBuffer<float> target) { target[0] = 1; }

void places(int a, int b, Derived derived, float4 four, float4x4 big) {
  ++a = b;
  (a += 1) = 2;
  bump(--b);
  a++ = b;  // error: not-assignable
  (a + b) = 1;  // error: not-assignable
  rename(derived);
  clear(four.x);
  clear(four);  // error: type-mismatch
  fill(results);
  ((float3x3)big)[1] = four.xyz;
  Flag both = Low | High;
}
