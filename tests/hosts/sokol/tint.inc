vec4 tint(float x) { return vec4(x); }
