// options: -T lib_6_6 --target-env=vulkan1.2
[shader("pixel")]
float4 pixel(float plain,  // error: missing-semantic
             uint vertex : SV_VertexID,  // error: invalid-semantic
             uint invented : SV_Invented,  // error: invalid-semantic
             centroid int counted : COUNT,  // error: invalid-interpolation
             float first : SHARED,
             float second : shared0)  // error: duplicate-semantic
    : SV_Target {
  return 0;
}

[shader("vertex")]
float4 vertex([[vk::location(0)]] float4x4 transform : TRANSFORM,
              [[vk::location(3)]] float weight : WEIGHT)  // error: overlapping-location
    : SV_Position {
  return 0;
}

[shader("pixel")]
float4 legacy() : COLOR1 { return 0; }  // warning: legacy-semantic

float4 ninth() : SV_Target8 { return 0; }  // error: invalid-semantic

[shader("vertex")]
float4 unsized(float weights[] : WEIGHTS) : SV_Position { return 0; }  // error: invalid-entry-point
