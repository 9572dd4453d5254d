#version 450
// has: OpExecutionMode %main PixelInterlockOrderedEXT
#extension GL_ARB_fragment_shader_interlock : require
void main() {
  beginInvocationInterlockARB();
  endInvocationInterlockARB();
}
