// options: -T lib_6_6 --target-env=vulkan1.2
static const uint kWidth = 8;
uint width;

[numthreads(kWidth * 2, 1, 1)] void constant() {}
[numthreads(width, 1, 1)] void uniformSize() {}  // error: invalid-attribute
[numthreads(1, 1)] void twoSizes() {}  // error: invalid-attribute
[domain("hexagon")] void shape() {}  // error: invalid-attribute
[WaveSize(12)] void wave() {}  // error: invalid-attribute
[earlydepthstencil] float misplaced;  // error: misplaced-attribute
[mystery] void unknown() {}  // warning: unknown-attribute

void statements() {
  [loop] [unroll] for (int i = 0; i < 2; ++i) {}  // error: conflicting-attributes
  [unroll] if (width > 0) {}  // warning: ignored-attribute
}
