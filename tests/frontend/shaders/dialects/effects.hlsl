// options: --dialect=effects,legacy-semantics -HV 2018
#if exists "once.inc" && !exists("absent.inc")
static const int kWidth = 64;
#endif
uniform float strength < ui_type = "slider"; ui_min = -1; float ui_max = 1.0; ui_items = "a\0" "b\0"; > = 0.5;
uniform int count <>= 2;
uniform float3 tint < ui_min = strength; >;  // error: not-constant
uniform float plain { Width = 1; };  // error: invalid-state

namespace Images {
texture back : COLOR;
texture2D small < pooled = true; > { Width = kWidth / 2; Height = 4; Format = rgba16f; };
texture3D counts { Width = 2; Height = 2; Depth = 2; Format = R32I; };
}
texture wide { Widht = 2; };  // error: invalid-state
texture odd { Format = RGBA7; };  // error: invalid-state

sampler linearBack { Texture = Images::back; AddressU = WRAP; SRGBTexture = true; };
sampler3D<int> countSampler { Texture = Images::counts; };
sampler2D mixedUp { Texture = Images::small; AddressU = POINT; };  // warning: suspect-state
sampler2D empty { MinLOD = 0; };  // error: invalid-state
sampler2D twice { Texture = linearBack; };  // error: invalid-state
sampler2D lost { Texture = nowhere; };  // error: undeclared-name
storage target { Texture = Images::small; MipLevel = 0; };
storage3D<int> countStorage { Texture = Images::counts; };

void cover(uint id : SV_VertexID, out float4 position : POSITION, out float2 uv : TEXCOORD) {
  uv = id;
  position = float4(uv, 0, 1);
}

float4 paint(float4 position : VPOS, float2 uv : TEXCOORD) : COLOR {
  float4 sum = tex2D(linearBack, uv, int2(1, 0)) + tex2Dlod(linearBack, float4(uv, 0, 1));
  sum += tex2Dfetch(linearBack, tex2Dsize(linearBack) / 2) + tex2DgatherR(linearBack, uv);
  int stored = tex3Dfetch(countSampler, int3(0, 0, 0), 0);
  for (int step = 0; step < 2; ++step) {
  }
  sum += step;  // error: undeclared-name
  sum += tex2D(Images::back, uv);  // error: no-matching-overload
  return sum * strength + stored;
}

#include "unended.inc"
DECLARE_IMAGES

float4 habits(float2 uv) {
  float sin = sin(uv.s) + Images;
  float4 wide;
  wide = sin(uv);  // warning: short-vector
  wide /= uv.xyx;  // warning: short-vector
  wide.xy = float2(uv < 0.5 ? wide.z : wide.w, 1);  // warning: implicit-truncation
  wide.xy = uv < 0.5 ? wide.zw : 1;
  if (sin > 0) {
    float2 uv = uv * 2;
    return wide + uv.t;
  }
  discard;
}

groupshared uint total;
void gather(uint3 id : SV_DispatchThreadID) {
  atomicAdd(total, 1u);
  barrier();
  atomicMax(countStorage, id, 3);
  tex2Dstore(target, id.xy, total);
}

void assignLists(float2 pair, out float values[3]) {
  values = {pair, 1};
  pair = {pair.y, pair.x};
  values = {pair};  // error: component-count
  pair += {1, 2};   // error: syntax
}

float4 store(float2 uv : TEXCOORD) : SV_Target {
  tex2Dstore(target, int2(0, 0), 1);  // error: wrong-stage
  return 0;
}

technique paint < ui_label = "Paint"; > {
  pass { VertexShader = cover; PixelShader = paint; RenderTarget1 = Images::small; BlendEnable = true; SrcBlend0 = One; }
  pass Gather { ComputeShader = gather<8, kWidth>; DispatchSizeX = kWidth / 8; }
  pass { VertexShader = cover; PixelShader = store; }
}

technique Faulty {
  pass { VertexShader = cover; PixelShader = piant; }  // error: undeclared-name
  pass { VertexShader = strength; }  // error: invalid-state
  pass { PixelShader = paint; }  // error: invalid-state
  pass { VertexShader = cover; RenderTarget8 = Images::small; }  // error: invalid-state
  pass { VertexShader = cover PixelShader = paint; }  // error: syntax
  pass { ComputeShader = gather<1, 1, 1, 1>; }  // error: limit-exceeded
}
