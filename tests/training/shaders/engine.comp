#version 460
#extension GL_GOOGLE_include_directive : enable
#extension GL_EXT_nonuniform_qualifier : enable
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_ray_query : enable

#define GROUP_SIZE 8
#include "portable.glsl"
#include "scene.glsl"

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE, local_size_z = 1) in;
layout(set = 2, binding = 0) uniform accelerationStructureEXT world;

#define FIELD(type, name, initial) type name;
struct View { FIELDS_2 };
layout(set = 2, binding = 1, std140) uniform Views { View view; View earlier[2]; FIELDS_1 } views;
#undef FIELD

SHARED Narrow2 tile[GROUP_SIZE][GROUP_SIZE + 2];

bool is_hidden(vec3 from, vec3 to)
{
	rayQueryEXT query;
	rayQueryInitializeEXT(query, world, gl_RayFlagsTerminateOnFirstHitEXT, 0xff, from, STEP, to - from, 1);
	while (rayQueryProceedEXT(query)) {}
	return rayQueryGetIntersectionTypeEXT(query, true) != gl_RayQueryCommittedIntersectionNoneEXT;
}

void fetch(uint index, out Vertex vertex, inout vec3 normal)
{
	vertex = meshes[nonuniformEXT(index >> 24)].data[texelFetch(indices, int(index)).r];
	normal += normalize(vec4(unpackSnorm4x8(vertex.packed_normal).xyz, 0) * vertex.to_world);
}

void main()
{
	ivec2 pixel = ivec2(gl_WorkGroupID.xy * GROUP_SIZE + gl_LocalInvocationID.xy);
	if (any(greaterThanEqual(pixel, pass.size)))
		return;

	float depth = textureLod(sampler2D(depths, nearest), (vec2(pixel) + 0.5) / vec2(pass.size), 0).x, total = 0;
	tile[gl_LocalInvocationID.y][gl_LocalInvocationID.x] = limit1(Narrow2(depth, subgroupQuadSwapVertical(depth)));
	groupMemoryBarrier();
	barrier();

	View view = views.view;
	vec3 normal = vec3(0);
	float weights[4] = float[](1.0 / 16, 3.0 / 16, 0.25, 0.5);
	for (int corner = 0; corner < 4; corner++)
	{
		Vertex vertex;
		fetch(imageLoad(counters, pixel + ivec2(kCorners[corner])).x, vertex, normal);
		vertex = moved5(vertex, depth, corner);
		if (kBounces != 0 && is_hidden(view.origin, vertex.position))
			break;
		else if ((view.flags & 1) == 0 || depth >= view.far)
			continue;
		total += weights[corner] * (corner % 2 == 0 ? limit2(depth) : -log2(fract(depth) + 1e-6));
	}

	bool is_lost = false;
	vec4 noise = limit3(texelFetch(noises, ivec3(pixel & 63, pass.frame % 8), 0));
	noise.rgb = inverse(transpose(kToLuma)) * floor(noise.rgb * sign(normal)) / max(total, cos(pass.jitter));
	imageAtomicMax(counters, pixel, pack_pair4(noise.xy + Real2(tile[0][1])));
	imageStore(image_history, pixel, is_lost ? vec4(0) : views.back * noise);
}
