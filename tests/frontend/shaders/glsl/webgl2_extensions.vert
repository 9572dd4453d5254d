#version 300 es
// options: --target-env=opengl
int draw() { return gl_DrawID; }      // error: missing-extension
int base() { return gl_BaseVertex; }  // error: missing-extension
#extension GL_ANGLE_multi_draw : require  // warning: unportable-preprocessing
#extension GL_ANGLE_base_vertex_base_instance : require  // warning: unportable-preprocessing
#extension GL_ANGLE_clip_cull_distance : require  // warning: unportable-preprocessing

void main() {
  int steps = gl_DrawID + gl_BaseVertex + gl_BaseInstance;
  while (steps > gl_MaxCullDistances) steps--;
  gl_ClipDistance[0] = 1.0;
  gl_CullDistance[0] = 1.0;
}
