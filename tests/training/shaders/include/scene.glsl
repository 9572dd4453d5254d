// What all passes share.
#ifndef SCENE_GLSL
#define SCENE_GLSL

#define PI 3.14159265
#define SQUARE(x) ((x) * (x))
#define LIGHT_COUNT 4
#define SETTINGS(DO) \
  DO(float, exposure) \
  DO(ivec2, extent) \
  DO(mat4, projection)
#define DECLARE_SETTING(type, name) type setting_##name;

struct Material { vec3 albedo; vec3 normal; float roughness; uint flags; };
struct Light { vec4 position; vec3 color; float radius; };

layout(set = 0, binding = 0) uniform Scene { mat4 view; vec3 eye; Light lights[LIGHT_COUNT]; } scene;
layout(set = 0, binding = 1) uniform sampler2D textures[8];
layout(set = 0, binding = 2, std430) buffer Histogram { uint bins[]; };

#define CONCATENATE(a, b) a##b
#define REAL float
#define REAL3 vec3
#define AS_REAL(x) REAL(x)
#define BINDING_OF(name) CONCATENATE(BINDING_, name)
#define BINDING_noise 3
#define BINDING_history (BINDING_noise + 1)
#define IMAGES(DO) \
  DO(noise, r16f) \
  DO(history, rgba32f)
#define DECLARE_IMAGE(name, format) layout(set = 0, binding = BINDING_OF(name), format) uniform image2D image_##name;
IMAGES(DECLARE_IMAGE)

#if QUALITY > 1
#define SAMPLE_COUNT 16
#elif defined(QUALITY)
#define SAMPLE_COUNT 4
#else
#define SAMPLE_COUNT 1
#endif

#endif
