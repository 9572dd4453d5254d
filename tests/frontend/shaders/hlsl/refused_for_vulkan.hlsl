// options: -T lib_6_6 --target-env=vulkan1.2
Texture2D otherClass : register(u3);
Texture2D grid[2][2];  // warning: refused-by-dxc
struct Material { Texture2D map; float gloss; };
Material material;  // warning: refused-by-dxc
struct Maps { Texture2D map; RWStructuredBuffer<int> lists[2]; };
Maps maps;  // warning: refused-by-dxc
cbuffer Draw { Maps inBuffer; }  // warning: refused-by-dxc
uint next() { return maps.lists[0].IncrementCounter(); }  // warning: refused-by-dxc

[shader("pixel")]
void partly([[vk::location(1)]] float a : A, float4 position : SV_Position,
            float b : B) {}  // warning: refused-by-dxc

[shader("pixel")] float4 legacy() : COLOR { return 0; }  // warning: legacy-semantic

struct Vertex { float4 position : SV_Position; };
struct Extra { float4 extra : EXTRA; };
[shader("geometry")] [maxvertexcount(1)]
void streams(point Vertex one[1], inout PointStream<Vertex> first,
             inout PointStream<Extra> second) {}  // warning: refused-by-dxc

[[vk::stencil_ref_unchanged_back]] [[vk::stencil_ref_less_equal_back]] void stencil() {}  // error: conflicting-attributes
