#version 460
layout(location = 0) in vec2 uv;
const vec3 kAxis = vec3(0, 1, 0);
float sizes[int((mat2(2) * vec2(1, 3)).y) == 6 && kAxis.zy[1] == 1.0 ? 1 : -1];

void loop(int n);
void again(int n) { loop(n); }  // error: recursion
void loop(int n) { again(n); }

int choose(int n) {
  switch (n) {
    n++;  // error: invalid-switch
    case 1:
    case 2 - 1:  // error: duplicate-case
      continue;  // error: misplaced-jump
    case n:  // error: not-constant
    default:
      break;
  }
  return;  // error: return-mismatch
}

void main() {
  vec2 copy = uv;
  float copy;  // error: redeclaration
  uv.x = copy;  // error: not-assignable
  vec2 pair = vec2(kAxis[3]);  // error: index-out-of-range
  pair.xx = pair;  // error: not-assignable
  pair.xg = pair;  // error: invalid-swizzle
  pair(1);  // error: not-callable
  again(choose(1));
}
