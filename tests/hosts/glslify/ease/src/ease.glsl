float ease(float t) { return t * t; }
#pragma glslify: export(ease)
