#version 460
layout(binding = 0) uniform Scene {
  float exposure;  // error: syntax
 scene;

float first(float x) {
  if (x > 0.0) {
    float inner = x;
    x += inner;  // error: syntax
   else {
    x = 0.0;
  }
  float inner = scene.exposure;
  return x * inner;
}

float second(float x) {
  return first(x);  // error: syntax

float third() { return second(wrong); }  // error: undeclared-name
