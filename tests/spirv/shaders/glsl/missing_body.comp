#version 450
int declaredOnly();
layout(binding = 0) buffer Data { int value; };
void main() {
  value = declaredOnly();  // error: undefined-function
}
