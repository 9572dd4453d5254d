// The implementation's limits that compile-time rules refer to. Shaders read them as `gl_Max...` constants.
#pragma once

namespace shaderd::glsl::limit {

inline constexpr int kClipDistances = 8;
inline constexpr int kTextureCoordinates = 32;
inline constexpr int kDrawBuffers = 32;
inline constexpr int kCombinedTextureUnits = 80;
inline constexpr int kPatchVertices = 32;
inline constexpr int kGeometryOutputVertices = 256;
inline constexpr int kGeometryInvocations = 127;

inline constexpr int kFeedbackBuffers = 4;
inline constexpr int kFeedbackComponents = 64;
inline constexpr int kMeshPrimitives = 512;
inline constexpr int kMeshViews = 4;
inline constexpr int kWorkgroupWidth = 1024;
inline constexpr int kWorkgroupDepth = 64;
/// What devices have, which is far more than the one that `gl_MaxAtomicCounterBindings` promises.
inline constexpr int kCounterBindings = 96;
/// No device has more locations in one interface. It bounds the work of finding overlaps.
inline constexpr int kLocations = 4096;

}  // namespace shaderd::glsl::limit
