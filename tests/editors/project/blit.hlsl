[shader("vertex")]
float4 placeCorner(float2 corner : POSITION) : SV_Position {
    return float4(corner, 0.0, 1.0);
}

[shader("pixel")]
float4 fillPixel(float4 tint : COLOR) : SV_Target {
    return tint * 0.5;
}
