// args: --dialect=effects,legacy-semantics -HV 2018
// has: OpEntryPoint Vertex * "cover"
// has: OpEntryPoint Fragment * "paint"
// has: OpExecutionMode * LocalSize 8 4 1
// has: BuiltIn Position
// has: BuiltIn FragCoord
// has: OpImageSampleImplicitLod * ConstOffset
// has: OpImageGather
// has: OpAtomicUMax
// has: OpImageTexelPointer
// has: OpImageWrite
// has: OpConstant * 0.75
uniform float strength < ui_min = 0; > = 0.5;

texture line1 { Width = 8; };
texture3D volume { Format = R32I; };
sampler1D row { Texture = line1; };
sampler2D image { Texture = line1; };
sampler3D<int> cells { Texture = volume; };
storage1D<uint> tally { Texture = volume; };
storage2D target { Texture = line1; };
storage3D<int> counts { Texture = volume; };

void cover(uint id : SV_VertexID, out float4 position : POSITION, out float2 uv : TEXCOORD) {
  uv = id;
  position = float4(uv, 0, 1);
}

float4 sampleTwice(sampler2D s, float2 uv) { return tex2D(s, uv) + tex2D(s, uv, int2(1, 0)); }

float4 paint(float4 position : VPOS, float2 uv : TEXCOORD) : COLOR {
  float4 sum = sampleTwice(image, uv) + tex2Dlod(image, position, int2(0, 1)) + tex2Dgrad(image, uv, uv, uv);
  sum += tex1D(row, uv.x) + tex1Dlod(row, position) + tex1Dgrad(row, 0.5, 0.1, 0.1) + tex1Dfetch(row, tex1Dsize(row));
  sum += tex2Dfetch(image, tex2Dsize(image, 1), 1) + tex3Dfetch(cells, tex3Dsize(cells));
  sum += tex2DgatherR(image, uv) + tex2DgatherG(image, uv, int2(1, 1)) + tex2DgatherB(image, uv) + tex2DgatherA(image, uv);
  sum += tex2Doffset(image, uv, int2(1, 0)) + tex2Dlodoffset(image, position, int2(1, 0)) + tex2Dgather(image, uv, 2);
  float taps[3];
  taps = {uv, 0.75};
  sum.xy = {sum.y, taps[uint(uv.x)]};
  return sum * strength + tex2Dgatheroffset(image, uv, int2(1, 0), 1);
}

groupshared uint total;

void count(uint3 id : SV_DispatchThreadID) {
  uint seen = atomicAdd(total, 1u) + atomicMax(total, id.x) + atomicCompareExchange(total, 1u, 2u);
  barrier();
  groupMemoryBarrier();
  seen += atomicAnd(tally, 0, 1u) + atomicOr(tally, 1, 1u) + atomicXor(tally, 2, 1u) + atomicExchange(tally, 3, 1u);
  seen += atomicMin(counts, id, 3) + atomicCompareExchange(counts, id, 0, 1);
  memoryBarrier();
  tex1Dstore(tally, tex1Dsize(tally) - 1, seen);
  tex2Dstore(target, id.xy, tex2Dfetch(target, tex2Dsize(target) - 1));
  tex3Dstore(counts, id, tex3Dfetch(counts, tex3Dsize(counts) - 1));
}

technique Both {
  pass { VertexShader = cover; PixelShader = paint; }
  pass { ComputeShader = count<8, 4>; }
}
