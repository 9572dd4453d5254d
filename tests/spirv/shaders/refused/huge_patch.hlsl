// args: -T ds_6_0
struct Point { float4 position : POSITION; };
[domain("tri")]
float4 main(const OutputPatch<Point, 200000000> points) : SV_Position {  // error: module-too-large
  return points[0].position;
}
