#version 460
#include "absent.inc"  // error: include-not-found
Light light;
float lit() { return shade(light) * kExposure; }
float wrong() { return vec2(1); }  // error: type-mismatch
