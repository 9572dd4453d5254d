// options: -T cs_6_0 --target-env=vulkan1.2
struct Base { uint id; };
struct Derived : Base { float weight; };
uint64_t address;
static float onlyIfKnown[__has_feature(hlsl_vk_buffer_pointer) - __has_feature(time_travel)];

[numthreads(1, 1, 1)]
void main() {
  vk::BufferPointer<Derived, 8> derived = vk::BufferPointer<Derived, 8>(address);
  vk::BufferPointer<Derived, 4> looser = derived;
  vk::static_pointer_cast<Base, 4>(derived).Get().id = (uint)(uint64_t)looser;
  vk::reinterpret_pointer_cast<float, 16>(derived).Get() = 1;

  vk::BufferPointer<Derived, 16> stricter = derived;  // error: type-mismatch
  vk::static_pointer_cast<Base, 16>(derived);         // error: invalid-pointer-cast
  vk::static_pointer_cast<float, 4>(derived);         // error: invalid-pointer-cast
  vk::BufferPointer<Base, 3> odd;                     // error: invalid-template-argument
  vk::RawBufferLoad<float>(address, 3);               // error: argument-out-of-range
}
