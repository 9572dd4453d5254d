const char* quad =
    "#version 330\n"
    "uniform vec4 corner;\n"
    "void main() { gl_Position = corner; }\n";
const char* note = "a vec4 is prose here\n";
