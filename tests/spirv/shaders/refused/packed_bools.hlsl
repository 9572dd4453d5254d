// args: -T ps_6_0
struct Switches { bool first : 1; bool second : 1; };  // error: spirv-unsupported
StructuredBuffer<Switches> switches;
float main() : SV_Target { return switches[0].first; }
