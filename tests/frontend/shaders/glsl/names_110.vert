#version 110
// options: --stage=vert --target-env=opengl
// Keywords of later versions are free to use.
float uint, flat, sample, buffer, centroid;
struct patch { float layout; };
patch made;
float goto;                          // error: reserved-name
float double;                        // error: reserved-name
float gl_Mine;                       // error: reserved-name
float two__underscores;              // warning: reserved-name
float sin;
void main() {
  sin = sin(1.0);
  float converted = 1;               // error: type-mismatch
  uvec2 pair;                        // error: needs-version
  mat2x3 wide;                       // error: needs-version
  int rest = 7 % 2;                  // error: needs-version
  float suffixed = 1.0f;             // error: needs-version
  mat2 corner = mat2(mat3(1.0));     // error: needs-version
  float first[2], second[2];
  first = second;                    // error: needs-version
  gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex + gl_LightSource[0].position;
  gl_TexCoord[1] = gl_MultiTexCoord0;
}
