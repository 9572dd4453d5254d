// options: --target-env=vulkan1.0 --default-version=460
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 0) uniform usampler2D albedoBits;
layout(binding = 0) uniform Scene { float exposure; } scene;  // warning: clashing-binding

void fill(out float filled, out float forgotten) {  // warning: unwritten-output
  filled = 1.0;
}

float sum(int count) {
  float total;
  float previous;
  float first, second;
  fill(first, second);
  for (int i = 0; i < count; ++i) {
    total += first;  // warning: uninitialized
    if (i > 0) {
      total += previous;
    }
    previous = second;
  }
  if (count > 0) {
    return total;
  }
}  // warning: missing-return

float endless() {
  while (true) {
    return 1.0;
  }
}
