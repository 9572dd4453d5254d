// The fixed-function attributes and state of OpenGL's compatibility profile.
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/tables/variables.h"

namespace shaderd::glsl {
namespace {

constexpr Availability kFixedState = feature::kCompatibility;
constexpr Availability kFixedAttributes = only(kVertex, kFixedState);

// clang-format off
constexpr BuiltinVariable kCompatibilityVariables[] = {
  {"gl_Vertex", "in vec4", "", kFixedAttributes, "The vertex's position."},
  {"gl_Normal", "in vec3", "", kFixedAttributes, "The vertex's normal."},
  {"gl_Color", "in vec4", "", kFixedAttributes, "The vertex's primary colour."},
  {"gl_SecondaryColor", "in vec4", "", kFixedAttributes, "The vertex's secondary colour."},
  {"gl_FogCoord", "in float", "", kFixedAttributes, "The vertex's fog coordinate."},
  {"gl_MultiTexCoord0", "in vec4", "", kFixedAttributes, "The vertex's coordinates for texture unit 0."},
  {"gl_MultiTexCoord1", "in vec4", "", kFixedAttributes, "The vertex's coordinates for texture unit 1."},
  {"gl_MultiTexCoord2", "in vec4", "", kFixedAttributes, "The vertex's coordinates for texture unit 2."},
  {"gl_MultiTexCoord3", "in vec4", "", kFixedAttributes, "The vertex's coordinates for texture unit 3."},
  {"gl_MultiTexCoord4", "in vec4", "", kFixedAttributes, "The vertex's coordinates for texture unit 4."},
  {"gl_MultiTexCoord5", "in vec4", "", kFixedAttributes, "The vertex's coordinates for texture unit 5."},
  {"gl_MultiTexCoord6", "in vec4", "", kFixedAttributes, "The vertex's coordinates for texture unit 6."},
  {"gl_MultiTexCoord7", "in vec4", "", kFixedAttributes, "The vertex's coordinates for texture unit 7."},

  {"gl_ModelViewMatrix", "uniform mat4", "", kFixedState, "The model-view matrix."},
  {"gl_ModelViewMatrixInverse", "uniform mat4", "", kFixedState, "The inverse of the model-view matrix."},
  {"gl_ModelViewMatrixTranspose", "uniform mat4", "", kFixedState, "The transpose of the model-view matrix."},
  {"gl_ModelViewMatrixInverseTranspose", "uniform mat4", "", kFixedState,
   "The inverse transpose of the model-view matrix."},
  {"gl_ProjectionMatrix", "uniform mat4", "", kFixedState, "The projection matrix."},
  {"gl_ProjectionMatrixInverse", "uniform mat4", "", kFixedState, "The inverse of the projection matrix."},
  {"gl_ProjectionMatrixTranspose", "uniform mat4", "", kFixedState, "The transpose of the projection matrix."},
  {"gl_ProjectionMatrixInverseTranspose", "uniform mat4", "", kFixedState,
   "The inverse transpose of the projection matrix."},
  {"gl_ModelViewProjectionMatrix", "uniform mat4", "", kFixedState, "The model-view-projection matrix."},
  {"gl_ModelViewProjectionMatrixInverse", "uniform mat4", "", kFixedState,
   "The inverse of the model-view-projection matrix."},
  {"gl_ModelViewProjectionMatrixTranspose", "uniform mat4", "", kFixedState,
   "The transpose of the model-view-projection matrix."},
  {"gl_ModelViewProjectionMatrixInverseTranspose", "uniform mat4", "", kFixedState,
   "The inverse transpose of the model-view-projection matrix."},
  {"gl_TextureMatrix", "uniform mat4[32]", "", kFixedState, "Each texture matrix."},
  {"gl_TextureMatrixInverse", "uniform mat4[32]", "", kFixedState, "The inverse of each texture matrix."},
  {"gl_TextureMatrixTranspose", "uniform mat4[32]", "", kFixedState, "The transpose of each texture matrix."},
  {"gl_TextureMatrixInverseTranspose", "uniform mat4[32]", "", kFixedState,
   "The inverse transpose of each texture matrix."},
  {"gl_NormalMatrix", "uniform mat3", "", kFixedState, "The matrix that takes normals to eye space."},
  {"gl_NormalScale", "uniform float", "", kFixedState, "The factor that rescales normals."},
  {"gl_ClipPlane", "uniform vec4[8]", "", kFixedState, "The user's clip planes in eye space."},
  {"gl_Point", "uniform gl_PointParameters", "", kFixedState, "The parameters of point size."},
  {"gl_LightSource", "uniform gl_LightSourceParameters[32]", "", kFixedState, "The lights."},
  {"gl_LightModel", "uniform gl_LightModelParameters", "", kFixedState, "The ambient light of the scene."},
  {"gl_FrontMaterial", "uniform gl_MaterialParameters", "", kFixedState, "The material of front faces."},
  {"gl_FrontLightModelProduct", "uniform gl_LightModelProducts", "", kFixedState,
   "The ambient light on the front material."},
  {"gl_FrontLightProduct", "uniform gl_LightProducts[32]", "", kFixedState, "Each light times the front material."},
  {"gl_BackMaterial", "uniform gl_MaterialParameters", "", kFixedState, "The material of back faces."},
  {"gl_BackLightModelProduct", "uniform gl_LightModelProducts", "", kFixedState,
   "The ambient light on the back material."},
  {"gl_BackLightProduct", "uniform gl_LightProducts[32]", "", kFixedState, "Each light times the back material."},
  {"gl_TextureEnvColor", "uniform vec4[32]", "", kFixedState, "Each texture unit's constant colour."},
  {"gl_EyePlaneS", "uniform vec4[32]", "", kFixedState, "The eye-space planes that generate s coordinates."},
  {"gl_EyePlaneT", "uniform vec4[32]", "", kFixedState, "The eye-space planes that generate t coordinates."},
  {"gl_EyePlaneR", "uniform vec4[32]", "", kFixedState, "The eye-space planes that generate r coordinates."},
  {"gl_EyePlaneQ", "uniform vec4[32]", "", kFixedState, "The eye-space planes that generate q coordinates."},
  {"gl_ObjectPlaneS", "uniform vec4[32]", "", kFixedState, "The object-space planes that generate s coordinates."},
  {"gl_ObjectPlaneT", "uniform vec4[32]", "", kFixedState, "The object-space planes that generate t coordinates."},
  {"gl_ObjectPlaneR", "uniform vec4[32]", "", kFixedState, "The object-space planes that generate r coordinates."},
  {"gl_ObjectPlaneQ", "uniform vec4[32]", "", kFixedState, "The object-space planes that generate q coordinates."},
  {"gl_Fog", "uniform gl_FogParameters", "", kFixedState, "The parameters of fog."},
};
// clang-format on

}  // namespace

std::span<const BuiltinVariable> compatibilityVariables() {
  return kCompatibilityVariables;
}

}  // namespace shaderd::glsl
