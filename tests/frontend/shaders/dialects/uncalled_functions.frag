#version 330
// options: --target-env=opengl --dialect=drops-uncalled
float moonlight() { return moonPhase; }  // warning: undeclared-name
float sunlight() { return sunAngle; }  // error: undeclared-name
void main() { gl_FragDepth = sunlight(); }
