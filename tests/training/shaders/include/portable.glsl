/*
 * What an engine puts before each pass: names that its languages share, overloads for each width, and resources.
 * Angles go from 0 to 2π.
 */
#pragma once
#include "scene.glsl"

#if !defined(ON_DEVICE) || (defined(FOR_HLSL) && defined(FOR_GLSL))
#error "Choose one language."
#endif
#ifndef __cplusplus
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_samplerless_texture_functions : enable
#extension GL_EXT_control_flow_attributes : enable
#extension GL_KHR_shader_subgroup_quad : enable
#endif
#pragma optimize(on)
#pragma for_another_compiler(disable : 3)

#define Real2 vec2
#define Real4 vec4
#define Narrow float16_t
#define Narrow2 f16vec2
#define Word uint
#define OUT(type) out type
#define SHARED /* by the group */ shared
#define BROADCAST(x) Real4(REAL(x), REAL(x), REAL(x), REAL(x))
#define BITS(word, first, count) (((word) >> (first)) & ((1u << (count)) - 1u))

struct Vertex {
	vec3 position;
	uint packed_normal;
	vec2 coordinates[2];
	mat3x4 to_world;
};

layout(set = 1, binding = 0) readonly buffer Vertices { Vertex data[]; } meshes[];
layout(set = 1, binding = 1) uniform texture2D depths;
layout(set = 1, binding = 2) uniform sampler nearest;
layout(set = 1, binding = 3) uniform utextureBuffer indices;
layout(set = 1, binding = 4, r32ui) coherent uniform uimage2D counters;
layout(set = 1, binding = 5) uniform sampler2DArray noises;
layout(push_constant, std140) uniform Pass { ivec2 size; uint frame; float jitter; } pass;
layout(constant_id = 0) const uint kBounces = 0;

#define TABLE(DO) \
  DO(albedo,  1, rgba8,   (WIDTH + 1) / 2, WIDTH * TIER) \
  DO(motion,  2, rg16f,   (WIDTH + 1) / 2, WIDTH * TIER) \
  DO(moments, 3, rg32f,   (WIDTH + 3) / 4, WIDTH) \
  DO(flat_id, 4, r32f,    WIDTH,           WIDTH) \
  MORE_ROWS(DO)
#define MORE_ROWS(DO) DO(spare, 5, r8, 1, 1)
#define TARGET(name, index, format, width, height) \
  layout(set = 3, binding = 2 * index + 1, format) uniform image2D target_##name; \
  const ivec2 size_##name = ivec2(width, height);
TABLE(TARGET)
#undef TARGET

#define LAYER_SET 4
#define RESERVED_BINDINGS 2
#define FIRST_LAYER (RESERVED_BINDINGS + 1)
#define FIRST_SAMPLED_LAYER (FIRST_LAYER + 3)

#if 0
Not code: it's a note, with "quotes" and a \
  continued line. /* And a
  comment. */
#elif !(defined(ON_DEVICE) && FOR_GLSL) || UNSET_OPTION
# define NO_DEVICE
#else
# define NOTHING(x)
#endif

const vec2 kCorners[4] = { vec2(-1, -1), vec2(1, -1), { -1.0f, 1.0f }, { 1.0f, 1.0f } };
const mat3 kToLuma = mat3(0.25, 0.5, -0.25, 0.5, 0.0, 0.5, 0.25, -0.5, -0.25);
//...

//======================================================================================================================
// Part @
//======================================================================================================================
#undef STEP
#if (WIDTH == 16 && !defined(WIDE_@)) || TIER * 2 - 1 >= 7
  #define STEP 1.0e-3
#elif defined TIER && TIER != 0
  #define STEP (1.0 / 4096.0)
#else
  #define STEP 0x10
#endif  // WIDTH

#ifdef FOR_HLSL
#define LOAD_@(pixel) depths[pixel]
/// As below, in the other language's words.
float3 widen@(min16float3 narrow) {
#if TIER > 1
    return float3(narrow);
#else
    return (float3)narrow;
#endif
}
#endif

#define FIELDS_@ \
	FIELD(float, near,   0.1) /* in metres */ \
	FIELD(float, far,    1e4) \
	FIELD(int,   taps,   4) \
	FIELD(uint,  flags,  0) \
	FIELD(vec3,  origin, 0) \
	FIELD(vec4,  plane,  0) \
	FIELD(mat4,  back,   1) \
	FIELD(uvec2, tiles,  8)

#define LAYERS_@(DO) \
	DO(color_@,  0, rgba16f, WIDTH,           WIDTH * TIER) \
	DO(weight_@, 1, r16f,    (WIDTH + 1) / 2, (WIDTH * TIER + 1) / 2) \
	DO(age_@,    2, r32f,    WIDTH / TIER,    WIDTH / TIER)
#define LAYER(name, index, format, width, height) \
	layout(set = LAYER_SET, binding = FIRST_LAYER + 6 * @ + index, format) uniform image2D image_##name; \
	layout(set = LAYER_SET, binding = FIRST_SAMPLED_LAYER + 6 * @ + index) uniform sampler2D sampled_##name;
LAYERS_@(LAYER)
#undef LAYER

/**
 * Keeps a value between zero and one.
 *
 * The value may have any size.
 */
REAL limit@(REAL value) { return clamp(value, REAL(0.0), REAL(1.0)); }
Real2 limit@(Real2 value) { return clamp(value, Real2(0.0, 0.0), Real2(1.0, 1.0)); }
Real4 limit@(Real4 value) { return min(max(value, BROADCAST(0)), BROADCAST(1.0f)); }
#if WIDTH == 16
Narrow2 limit@(Narrow2 value) { return clamp(value, Narrow(0), Narrow(1)); }
#endif

Word pack@(in const Real2 pair, OUT(bool) is_lost);

Word pack@(in const Real2 pair, OUT(bool) is_lost)
{
	const uvec2 scaled = uvec2(round(limit@(pair) * 0xffff));
	is_lost = !all(lessThanEqual(abs(pair), vec2(1))) && pair.x != -pair.y;
	return scaled.x | (scaled.y << 16) | BITS(pass.frame, 3, 2);
}

Vertex moved@(Vertex vertex, float by, int steps) {
  NOTHING(unused)
#if TIER == 2 && defined(STEP)
  const float kScale = 65504.f * 1.5E+2 / .5 + -(1 << 4) + float(0xFFFFFFFFU >> 8U);
#else  // Without steps.
  const float kScale = 1.;
#endif
  if (steps < 0) return vertex;
  else if (by > 1 || !(by >= 0)) { by = 2 * by - 1; }
  do { vertex.position = by * vertex.position / kScale + limit@(steps); } while (--steps > 0);
  [[unroll]] for (uint side = 0u; side != 2u; side += 1) vertex.coordinates[side] *= 1 - by;
  return vertex;
}
#define pack_pair@(pair) pack@(pair, is_lost)
//...
