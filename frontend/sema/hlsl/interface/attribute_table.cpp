#include "frontend/sema/hlsl/interface/attribute_table.h"

#include <algorithm>
#include <array>

#include "frontend/support/letter_case.h"

namespace shaderd::hlsl {
namespace {

constexpr Subjects kOnFunction{Subject::Function};
constexpr Subjects kOnParameter{Subject::Parameter};
constexpr Subjects kOnGlobal{Subject::Global};
constexpr Subjects kOnType{Subject::Type};
constexpr Subjects kOnLoop{Subject::Loop};
constexpr Subjects kOnSwitch{Subject::Switch};
constexpr Subjects kOnBranch{Subject::If, Subject::Switch};
constexpr Subjects kOnResource{Subject::Global, Subject::Buffer};
constexpr Subjects kOnMember{Subject::Field, Subject::BufferMember};
constexpr Subjects kOnSignature{Subject::Function, Subject::Parameter, Subject::Field};
constexpr Subjects kOnVariable = kOnMember | Subjects{Subject::Parameter, Subject::Global, Subject::Local};
constexpr Subjects kOnDeclaration = kOnVariable | Subjects{Subject::Function, Subject::Buffer, Subject::Type};

constexpr std::string_view kImageFormatChoices =
    "unknown rgba32f rgba16f r32f rgba8 rgba8snorm rg32f rg16f r11g11b10f r16f rgba16 rgb10a2 rg16 rg8 r16 r8 "
    "rgba16snorm rg16snorm rg8snorm r16snorm r8snorm rgba32i rgba16i rgba8i r32i rg32i rg16i rg8i r16i r8i rgba32ui "
    "rgba16ui rgba8ui r32ui rgb10a2ui rg32ui rg16ui rg8ui r16ui r8ui r64ui r64i";

// clang-format off
constexpr auto kAttributeTable = std::to_array<AttributeInfo>({
    // Statements
    {"unroll", kOnLoop, "|i", "count", "Asks for the loop to be unrolled."},
    {"loop", kOnLoop, "", "", "Asks for the loop not to be unrolled."},
    {"fastopt", kOnLoop, "", "", "Keeps the loop as a loop, and spends less time on optimizing it."},
    {"allow_uav_condition", kOnLoop, "", "", "Lets the loop's end depend on a read of a writable resource."},
    {"branch", kOnBranch, "", "", "Asks for only the chosen branch to be run."},
    {"flatten", kOnBranch, "", "", "Asks for all branches to be run, and one result chosen."},
    {"forcecase", kOnSwitch, "", "", "Asks for a real switch in hardware."},
    {"call", kOnSwitch, "", "", "Asks for each case to become a subroutine."},

    // Entry points
    {"shader", kOnFunction, "s", "stage", "Makes the function an entry point of a library.",
     "vertex hull domain geometry pixel compute amplification mesh raygeneration intersection anyhit closesthit miss "
     "callable node"},
    {"numthreads", kOnFunction, "iii", "x, y, z", "The size of a thread group."},
    {"WaveSize", kOnFunction, "i|ii", "minimum, maximum, preferred",
     "The wave sizes that a compute shader can run with."},
    {"domain", kOnFunction, "s", "patch", "The shape of the patches that are tessellated.", "tri quad isoline"},
    {"partitioning", kOnFunction, "s", "scheme",
     "How the tessellator divides an edge.", "integer pow2 fractional_even fractional_odd"},
    {"outputtopology", kOnFunction, "s", "primitive",
     "The primitives that the tessellator or a mesh shader makes.", "point line triangle triangle_cw triangle_ccw"},
    {"outputcontrolpoints", kOnFunction, "i", "count", "How many control points a hull shader writes."},
    {"patchconstantfunc", kOnFunction, "s", "name", "The function that a hull shader runs once per patch."},
    {"maxtessfactor", kOnFunction, "n", "factor", "The greatest tessellation factor that a hull shader gives."},
    {"maxvertexcount", kOnFunction, "i", "count", "The most vertices that a geometry shader appends."},
    {"instance", kOnFunction, "i", "count", "How often a geometry shader runs per primitive."},
    {"earlydepthstencil", kOnFunction, "", "",
     "Tests depth and stencil before the pixel shader runs.", "", "EarlyFragmentTests"},
    {"WaveOpsIncludeHelperLanes", kOnFunction, "", "", "Makes helper lanes take part in wave operations."},
    {"clipplanes", kOnFunction, "p|ppppp", "planes", "The constants that hold user clip planes."},
    {"RootSignature", kOnFunction, "s", "signature", "The Direct3D root signature of the entry point."},

    // Work graphs
    {"NodeLaunch", kOnFunction, "s", "mode", "How a node's threads follow from its records.",
     "broadcasting coalescing thread mesh"},
    {"NodeIsProgramEntry", kOnFunction, "", "", "Lets the host send records to a node that other nodes send to."},
    {"NodeID", kOnFunction | kOnParameter, "s|i", "name, index", "Names a node, or the node that an output leads to."},
    {"NodeLocalRootArgumentsTableIndex", kOnFunction, "i", "index", "The record of a node's local root arguments."},
    {"NodeShareInputOf", kOnFunction, "s|i", "name, index", "Runs a node on the records of another."},
    {"NodeDispatchGrid", kOnFunction, "iii", "x, y, z", "The groups that a broadcasting node runs for each record."},
    {"NodeMaxDispatchGrid", kOnFunction, "iii", "x, y, z", "The most groups that a record may ask for."},
    {"NodeMaxRecursionDepth", kOnFunction, "i", "depth", "How often in a row a node may send records to itself."},
    {"NodeMaxInputRecordsPerGraphEntryRecord", kOnFunction, "ii", "count, isSharedAcrossArray",
     "The most records that reach a node for each one from the host."},
    {"MaxRecords", kOnParameter, "i", "count", "The most records that a group receives, or sends to an output."},
    {"MaxRecordsSharedWith", kOnParameter, "a", "output", "Counts an output's records against those of another."},
    {"AllowSparseNodes", kOnParameter, "", "", "Lets the graph lack the nodes that an output leads to."},
    {"UnboundedSparseNodes", kOnParameter, "", "", "Makes an array of outputs sparse, and as long as it may be."},
    {"NodeArraySize", kOnParameter, "i", "count", "The length of an array of outputs."},
    {"NodeTrackRWInputSharing", kOnType, "", "", "Lets the groups that share a record find out which is last."},

    // Other declarations
    {"nodiscard", kOnFunction | kOnType, "|s", "reason", "Says that a result is not meant to be dropped."},
    {"noinline", kOnFunction, "", "", "Asks for the function not to be inlined."},
    {"raypayload", kOnType, "", "",
     "Marks a struct as a ray payload whose fields name the stages that read and write them."},
    {"maybe_unused", kOnDeclaration, "", "", "Says that the declaration may go unused."},

    // Vulkan: stage inputs and outputs
    {"vk::location", kOnSignature, "i", "location", "The location of a stage input or output."},
    {"vk::index", kOnSignature, "i", "index", "Which of two blending sources a pixel shader's output is."},
    {"vk::builtin", kOnSignature, "s", "name", "Makes an input or output a Vulkan built-in that has no semantic.",
     "PointSize HelperInvocation BaseVertex BaseInstance DrawIndex DeviceIndex ViewportMaskNV"},

    // Vulkan: resources
    {"vk::binding", kOnResource, "i|i", "binding, set", "The binding and descriptor set of a resource."},
    {"vk::counter_binding", kOnGlobal, "i", "binding", "The binding of a structured buffer's counter."},
    {"vk::push_constant", kOnGlobal, "", "", "Makes a global struct the push constants."},
    {"vk::shader_record_ext", kOnResource, "", "", "Makes a constant buffer the record in the shader binding table."},
    {"vk::shader_record_nv", kOnResource, "", "", "Makes a constant buffer the record in the shader binding table."},
    {"vk::constant_id", kOnGlobal, "i", "id", "Makes a global scalar a specialization constant."},
    {"vk::offset", kOnMember, "i", "bytes", "The offset of a member in a buffer."},
    {"vk::input_attachment_index", kOnGlobal, "i", "index", "The attachment that a subpass input reads."},
    {"vk::image_format", kOnVariable, "s", "format",
     "The format of a storage image or typed buffer.", kImageFormatChoices},
    {"vk::combinedImageSampler", kOnGlobal, "", "", "Marks a texture or sampler as half of a combined descriptor."},
    {"vk::aliased_pointer", kOnVariable, "", "", "Says that a buffer pointer may alias others."},

    // Vulkan: fragment tests
    {"vk::post_depth_coverage", kOnFunction, "", "",
     "Makes the input coverage reflect the early tests.", "", "PostDepthCoverage"},
    {"vk::early_and_late_tests", kOnFunction, "", "",
     "Tests depth and stencil both before and after the shader.", "", "EarlyAndLateFragmentTestsAMD"},
    {"vk::depth_unchanged", kOnFunction, "", "",
     "Promises that the depth that is written is the fragment's own.", "", "DepthUnchanged"},
    {"vk::stencil_ref_unchanged_front", kOnFunction, "", "",
     "Promises not to change the stencil reference of front faces.", "", "StencilRefUnchangedFrontAMD"},
    {"vk::stencil_ref_greater_equal_front", kOnFunction, "", "",
     "Promises not to lower the stencil reference of front faces.", "", "StencilRefGreaterFrontAMD"},
    {"vk::stencil_ref_less_equal_front", kOnFunction, "", "",
     "Promises not to raise the stencil reference of front faces.", "", "StencilRefLessFrontAMD"},
    {"vk::stencil_ref_unchanged_back", kOnFunction, "", "",
     "Promises not to change the stencil reference of back faces.", "", "StencilRefUnchangedBackAMD"},
    {"vk::stencil_ref_greater_equal_back", kOnFunction, "", "",
     "Promises not to lower the stencil reference of back faces.", "", "StencilRefGreaterBackAMD"},
    {"vk::stencil_ref_less_equal_back", kOnFunction, "", "",
     "Promises not to raise the stencil reference of back faces.", "", "StencilRefLessBackAMD"},

    // Inline SPIR-V
    {"vk::ext_instruction", kOnFunction, "i|s", "opcode, set",
     "Makes each call of the function one SPIR-V instruction."},
    {"vk::ext_type_def", kOnFunction, "ii", "id, opcode",
     "Makes a call of the function define the type 'vk::ext_type<id>'."},
    {"vk::ext_reference", kOnParameter, "", "", "Passes the argument to an instruction as a pointer."},
    {"vk::ext_literal", kOnParameter, "", "", "Passes the argument to an instruction as a literal."},
    {"vk::ext_capability", kOnDeclaration, "i", "capability", "Declares a SPIR-V capability where this is used."},
    {"vk::ext_extension", kOnDeclaration, "s", "name", "Declares a SPIR-V extension where this is used."},
    {"vk::ext_decorate", kOnDeclaration, "i|c*", "decoration, literals", "Adds a decoration with literal operands."},
    {"vk::ext_decorate_id", kOnDeclaration, "i|c*", "decoration, constants",
     "Adds a decoration whose operands are ids."},
    {"vk::ext_decorate_string", kOnDeclaration, "i|s*", "decoration, strings",
     "Adds a decoration with string operands."},
    {"vk::ext_storage_class", kOnVariable, "i", "class", "Puts a variable in a SPIR-V storage class."},
    {"vk::ext_builtin_input", kOnGlobal, "i", "builtin", "Makes a static constant a built-in input."},
    {"vk::ext_builtin_output", kOnGlobal, "i", "builtin", "Makes a static variable a built-in output."},
    {"vk::spvexecutionmode", kOnFunction, "i", "mode", "Adds an execution mode to an entry point."},
});
// clang-format on

}  // namespace

std::span<const AttributeInfo> allAttributes() {
  return kAttributeTable;
}

const AttributeInfo* findAttribute(std::string_view name) {
  const auto found = std::ranges::find_if(
      kAttributeTable, [name](const AttributeInfo& info) { return equalsIgnoringCase(info.name, name); });
  return found != kAttributeTable.end() ? &*found : nullptr;
}

}  // namespace shaderd::hlsl
