// options: -T lib_6_6
float exposure = 1;  // warning: ignored-initializer
static float counter;
groupshared float tile[64];
Texture2D unbounded[];
Texture2D ragged[2][];  // error: invalid-array-size
void nothing;  // error: incomplete-type
string title = "Tone map";
row_major float4 notMatrix;  // error: invalid-qualifier
row_major column_major float4x4 both;  // error: invalid-qualifier
unorm int notFloat;  // error: invalid-qualifier
globallycoherent Texture2D notWritable;  // error: invalid-qualifier
unsigned int2 size;
BlendState blending;  // warning: effect-syntax
SamplerState smooth { Filter = LINEAR; };  // warning: effect-syntax
technique11 Main { pass First {} }  // warning: effect-syntax

struct Light { float3 color; };
cbuffer Scene {
  static const int kLights = 2;
  Light Light[kLights];
  Texture2D shadows;
  float3 firstColor() { return Light[0].color; }
}

cbuffer Sizes {
  int length;
  float weights[length];  // error: not-constant
}

void accumulate(groupshared uint2 total) {}
groupshared int2 totals;
void accumulateSigned() { accumulate(totals); }  // error: invalid-argument

void variables(float sample) {
  exposure = 2;  // error: not-assignable
  Light[0].color = firstColor();  // error: not-assignable
  counter = tile[size.x] + sample;
  groupshared float local;  // error: invalid-qualifier
  string text = "";  // error: invalid-declaration
}
