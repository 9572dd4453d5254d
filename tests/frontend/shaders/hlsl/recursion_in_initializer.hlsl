// options: -T vs_6_0
float endless() { return endless(); }  // error: recursion
static float start = endless();
float4 main() : SV_Position { return 0; }
