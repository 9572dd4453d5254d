#version 430
// options: --stage=vert --target-env=opengl
float grows[];
float shrinks[];
uniform int index;
buffer Samples { float inner[]; float values[]; };
float unsizedRows[2][];              // error: unsized-array
struct Holder { float values[]; };   // error: unsized-array
void takes(float values[]) {}        // error: unsized-array
void before() {
  grows[3] = shrinks[3];
  grows[index] = 1;                  // error: unsized-array
  grows.length();                    // error: unsized-array
  inner[index] = 1;                  // error: unsized-array
  values[index] = values.length();
}
float grows[4];
float shrinks[3];                    // error: index-out-of-range
void main() {
  grows[index] = grows.length();
  float local[];
  local[2] = 1;
  float local[2];                    // error: index-out-of-range
  gl_ClipDistance[8] = 0;            // error: limit-exceeded
}
