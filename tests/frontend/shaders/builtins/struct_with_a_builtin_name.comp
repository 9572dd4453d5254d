#version 450
// options: --target-env=vulkan1.3
// Without its extension, the name of a built-in type is free, and a struct of that name is no argument for a built-in.
struct tensorARM { int size; };

void main() {
  tensorARM own = tensorARM(2);
  int element;
  tensorReadARM(own, uint[](0), element);  // error: no-matching-overload
}
