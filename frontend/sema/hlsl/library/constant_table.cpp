#include "frontend/sema/hlsl/library/constant_table.h"

#include <algorithm>

#include "frontend/sema/hlsl/library/thread_groups.h"

namespace shaderd::hlsl {
namespace {

constexpr ConstantRow kConstantRows[] = {
    {"RAY_FLAG_NONE", 0x0, "No ray flags."},
    {"RAY_FLAG_FORCE_OPAQUE", 0x1, "Treats all geometry as opaque."},
    {"RAY_FLAG_FORCE_NON_OPAQUE", 0x2, "Treats no geometry as opaque."},
    {"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4, "Ends the search at the first hit that is accepted."},
    {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8, "Runs no closest-hit shader."},
    {"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10, "Passes through the backs of triangles."},
    {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20, "Passes through the fronts of triangles."},
    {"RAY_FLAG_CULL_OPAQUE", 0x40, "Passes through opaque geometry."},
    {"RAY_FLAG_CULL_NON_OPAQUE", 0x80, "Passes through geometry that is not opaque."},
    {"RAY_FLAG_SKIP_TRIANGLES", 0x100, "Passes through all triangles."},
    {"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200, "Passes through all procedural geometry."},
    {"RAY_FLAG_FORCE_OMM_2_STATE", kRayForcesTwoStates, "Reads opacity micromaps as having two states."},
    {"RAYQUERY_FLAG_NONE", 0x0, "No query flags."},
    {"RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 0x1, "Lets a query meet opacity micromaps."},
    {"HIT_KIND_NONE", 0, "Nothing was hit."},
    {"HIT_KIND_TRIANGLE_FRONT_FACE", 0xFE, "The front of a triangle was hit."},
    {"HIT_KIND_TRIANGLE_BACK_FACE", 0xFF, "The back of a triangle was hit."},
    {"COMMITTED_NOTHING", 0, "The query has committed no hit."},
    {"COMMITTED_TRIANGLE_HIT", 1, "The query's closest hit is on a triangle."},
    {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2, "The query's closest hit is on procedural geometry."},
    {"CANDIDATE_NON_OPAQUE_TRIANGLE", 0, "The candidate is a triangle that is not opaque."},
    {"CANDIDATE_PROCEDURAL_PRIMITIVE", 1, "The candidate is the bounding box of procedural geometry."},

    {"STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 0x1,
     "Lets a state object use what others define."},
    {"STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 0x2,
     "Lets others use what a state object defines."},
    {"STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS", 0x4, "Lets a state object grow after it is made."},
    {"RAYTRACING_PIPELINE_FLAG_NONE", 0x0, "No pipeline flags."},
    {"RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES", 0x100, "All rays pass through triangles."},
    {"RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200, "All rays pass through procedural geometry."},
    {"RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS", 0x400, "Rays may meet opacity micromaps."},

    {"UAV_MEMORY", kUavMemory, "A barrier on writable resources."},
    {"GROUP_SHARED_MEMORY", kGroupSharedMemory, "A barrier on groupshared memory."},
    {"NODE_INPUT_MEMORY", kNodeInputMemory, "A barrier on a node's input records."},
    {"NODE_OUTPUT_MEMORY", kNodeOutputMemory, "A barrier on a node's output records."},
    {"ALL_MEMORY", kAllMemory, "A barrier on every kind of memory that the shader has."},
    {"GROUP_SYNC", kGroupSync, "A barrier that waits for all threads of the group."},
    {"GROUP_SCOPE", kGroupScope, "A barrier that makes writes visible to the group."},
    {"DEVICE_SCOPE", kDeviceScope, "A barrier that makes writes visible to the device."},
    {"REORDER_SCOPE", kReorderScope, "A barrier that makes writes visible across a point where rays are reordered."},

    {"vk::CrossDeviceScope", 0, "The scope of all devices."},
    {"vk::DeviceScope", 1, "The scope of the device."},
    {"vk::WorkgroupScope", 2, "The scope of the thread group."},
    {"vk::SubgroupScope", 3, "The scope of the wave."},
    {"vk::InvocationScope", 4, "The scope of the thread."},
    {"vk::QueueFamilyScope", 5, "The scope of the queue family."},
};

}  // namespace

std::span<const ConstantRow> constantRows() {
  return kConstantRows;
}

const ConstantRow* findConstantRow(std::string_view name) {
  const auto row = std::ranges::find(kConstantRows, name, &ConstantRow::name);
  return row != std::end(kConstantRows) ? row : nullptr;
}

}  // namespace shaderd::hlsl
