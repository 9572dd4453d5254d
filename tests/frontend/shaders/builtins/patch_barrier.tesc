#version 450
// Every invocation of a patch must reach the same barriers.
layout(vertices = 3) out;

void main() {
  barrier();
  if (gl_InvocationID == 0) {
    barrier();  // error: misplaced-call
    return;
  }
  barrier();  // error: misplaced-call
}
