#pragma parameter gain "Gain" 1.0 0.0 2.0 0.1
#if defined(VERTEX)
uniform mat4 MVPMatrix;
in vec4 VertexCoord;
void main() { gl_Position = MVPMatrix * VertexCoord; }
#elif defined(FRAGMENT)
#ifdef PARAMETER_UNIFORM
uniform float gain;
#else
#define gain 1.0
#endif
float sample(float gain) { return gain * gain; }
void main() {
  gl_FragColor = vec4(sample(gain));
  gl_FragColor += VertexCoord;  // error: undeclared-name
}
#endif
