// args: -T ps_6_0
// count 1: OpLoad * %first
// count 1: OpLoad * %second
Texture2D first;
Texture2D second;

Texture2D pick(int which) {
  if (which == 0) {
    return first;
  }
  return second;
}

float4 fetch(int which) { return pick(which)[uint2(0, 0)]; }

float4 main() : SV_Target { return fetch(0) + fetch(1); }
