#version 450
float first[100000000];
float second[100000000];
layout(binding = 0) buffer Data { bool isSame; };
void main() {
  isSame = first == second;  // error: module-too-large
}
