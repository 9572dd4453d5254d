// options: -T lib_6_6 --target-env=vulkan1.2
struct Data { float value; };

[[vk::binding(1, 2), vk::counter_binding(3)]] RWStructuredBuffer<Data> counted;
[[vk::counter_binding(3)]] StructuredBuffer<Data> uncounted;  // error: misplaced-attribute
[[vk::binding(0)]] float loose;  // error: misplaced-attribute
[[vk::push_constant]] float scalar;  // error: misplaced-attribute
[[vk::push_constant, vk::binding(0)]] Data bound;  // error: conflicting-attributes
[[vk::constant_id(0)]] static const int hidden = 1;  // error: misplaced-attribute
[[vk::image_format("rgba8")]] RWTexture2D<float4> colours;
[[vk::image_format("r32i")]] RWTexture2D<float> depths;  // error: image-format-mismatch
[[vk::ext_builtin_input(24)]] static uint3 groups;  // error: misplaced-attribute
[[vk::push_constant]] Data second;  // error: conflicting-attributes

[[vk::ext_instruction(61)]] float load([[vk::ext_reference]] float pointer, [[vk::ext_literal]] int operands);

float inlineArguments(float variable, int number) {
  return load(variable, 0) +
         load(1.0, 0) +  // error: invalid-argument
         load(variable, number);  // error: invalid-argument
}
