#version 460
layout(binding = 0) writeonly buffer Results { float results[]; };
const float kScale = 2.0;
void main() {
  results[0] = wrong;  // error: undeclared-name
  kScale = wrong;      // error: undeclared-name, not-assignable
}
