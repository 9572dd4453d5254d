#include "frontend/sema/hlsl/library/type_table.h"

#include <algorithm>

#include "frontend/model/language_features.h"

namespace shaderd::hlsl {
namespace {

constexpr TypeFlag kArrayed = TypeFlag::Arrayed;
constexpr TypeFlag kMultisampled = TypeFlag::Multisampled;
constexpr TypeFlag kWritable = TypeFlag::Writable;
constexpr TypeFlag kOrdered = TypeFlag::RasterizerOrdered;

// clang-format off
constexpr TypeRow kTypeRows[] = {
    {"void", TypeForm::Void, {}, {}, {},
     "No value."},
    {"string", TypeForm::String, {}, {}, {},
     "Text, for printf and state objects."},
    {"vector", TypeForm::Vector, {}, {}, {},
     "One to four scalars, or up to 1,024 from Shader Model 6.9."},
    {"matrix", TypeForm::Matrix, {}, {}, {},
     "One to four rows of one to four scalars."},

    // Samplers
    {"SamplerState", TypeForm::Plain, ObjectKind::Sampler, {}, {},
     "How a texture is filtered and addressed."},
    {"SamplerComparisonState", TypeForm::Plain, ObjectKind::Sampler, {}, {TypeFlag::Shadow},
     "A sampler that compares each texel with a value."},

    // Textures
    {"Buffer", TypeForm::OptionalTexel, ObjectKind::Texture, Dimension::Buffer, {},
     "A read-only buffer of formatted elements."},
    {"Texture1D", TypeForm::OptionalTexel, ObjectKind::Texture, Dimension::One, {},
     "A read-only 1D texture."},
    {"Texture1DArray", TypeForm::OptionalTexel, ObjectKind::Texture, Dimension::One, {kArrayed},
     "A read-only array of 1D textures."},
    {"Texture2D", TypeForm::OptionalTexel, ObjectKind::Texture, Dimension::Two, {},
     "A read-only 2D texture."},
    {"Texture2DArray", TypeForm::OptionalTexel, ObjectKind::Texture, Dimension::Two, {kArrayed},
     "A read-only array of 2D textures."},
    {"Texture2DMS", TypeForm::MultisampledTexel, ObjectKind::Texture, Dimension::Two, {kMultisampled},
     "A read-only multisampled texture."},
    {"Texture2DMSArray", TypeForm::MultisampledTexel, ObjectKind::Texture, Dimension::Two, {kArrayed, kMultisampled},
     "A read-only array of multisampled textures."},
    {"Texture3D", TypeForm::OptionalTexel, ObjectKind::Texture, Dimension::Three, {},
     "A read-only 3D texture."},
    {"TextureCube", TypeForm::OptionalTexel, ObjectKind::Texture, Dimension::Cube, {},
     "A read-only cube map."},
    {"TextureCubeArray", TypeForm::OptionalTexel, ObjectKind::Texture, Dimension::Cube, {kArrayed},
     "A read-only array of cube maps."},
    {"RWBuffer", TypeForm::Texel, ObjectKind::StorageImage, Dimension::Buffer, {kWritable},
     "A writable buffer of formatted elements."},
    {"RWTexture1D", TypeForm::Texel, ObjectKind::StorageImage, Dimension::One, {kWritable},
     "A writable 1D texture."},
    {"RWTexture1DArray", TypeForm::Texel, ObjectKind::StorageImage, Dimension::One, {kArrayed, kWritable},
     "A writable array of 1D textures."},
    {"RWTexture2D", TypeForm::Texel, ObjectKind::StorageImage, Dimension::Two, {kWritable},
     "A writable 2D texture."},
    {"RWTexture2DArray", TypeForm::Texel, ObjectKind::StorageImage, Dimension::Two, {kArrayed, kWritable},
     "A writable array of 2D textures."},
    {"RWTexture2DMS", TypeForm::MultisampledTexel, ObjectKind::StorageImage, Dimension::Two, {kMultisampled, kWritable},
     "A writable multisampled texture."},
    {"RWTexture2DMSArray", TypeForm::MultisampledTexel, ObjectKind::StorageImage, Dimension::Two, {kArrayed, kMultisampled, kWritable},
     "A writable array of multisampled textures."},
    {"RWTexture3D", TypeForm::Texel, ObjectKind::StorageImage, Dimension::Three, {kWritable},
     "A writable 3D texture."},
    {"RasterizerOrderedBuffer", TypeForm::Texel, ObjectKind::StorageImage, Dimension::Buffer, {kWritable, kOrdered},
     "An RWBuffer that pixels access in the order of their primitives."},
    {"RasterizerOrderedTexture1D", TypeForm::Texel, ObjectKind::StorageImage, Dimension::One, {kWritable, kOrdered},
     "An RWTexture1D that pixels access in the order of their primitives."},
    {"RasterizerOrderedTexture1DArray", TypeForm::Texel, ObjectKind::StorageImage, Dimension::One, {kArrayed, kWritable, kOrdered},
     "An RWTexture1DArray that pixels access in the order of their primitives."},
    {"RasterizerOrderedTexture2D", TypeForm::Texel, ObjectKind::StorageImage, Dimension::Two, {kWritable, kOrdered},
     "An RWTexture2D that pixels access in the order of their primitives."},
    {"RasterizerOrderedTexture2DArray", TypeForm::Texel, ObjectKind::StorageImage, Dimension::Two, {kArrayed, kWritable, kOrdered},
     "An RWTexture2DArray that pixels access in the order of their primitives."},
    {"RasterizerOrderedTexture3D", TypeForm::Texel, ObjectKind::StorageImage, Dimension::Three, {kWritable, kOrdered},
     "An RWTexture3D that pixels access in the order of their primitives."},
    {"FeedbackTexture2D", TypeForm::Feedback, ObjectKind::StorageImage, Dimension::Two, {kWritable},
     "Records which parts of a 2D texture were sampled."},
    {"FeedbackTexture2DArray", TypeForm::Feedback, ObjectKind::StorageImage, Dimension::Two, {kArrayed, kWritable},
     "Records which parts of an array of 2D textures were sampled."},
    {"SAMPLER_FEEDBACK_MIN_MIP", TypeForm::Plain, ObjectKind::Intermediate, {}, {},
     "Feedback that keeps the finest level that was sampled."},
    {"SAMPLER_FEEDBACK_MIP_REGION_USED", TypeForm::Plain, ObjectKind::Intermediate, {}, {},
     "Feedback that marks each region of each level that was sampled."},

    // Buffers
    {"ConstantBuffer", TypeForm::Contents, ObjectKind::ConstantBuffer, {}, {},
     "A constant buffer that holds one struct."},
    {"TextureBuffer", TypeForm::Contents, ObjectKind::TextureBuffer, {}, {},
     "A read-only buffer that holds one struct."},
    {"StructuredBuffer", TypeForm::Element, ObjectKind::StructuredBuffer, {}, {},
     "A read-only array of elements of any type."},
    {"RWStructuredBuffer", TypeForm::Element, ObjectKind::StructuredBuffer, {}, {kWritable},
     "A writable array of elements of any type."},
    {"RasterizerOrderedStructuredBuffer", TypeForm::Element, ObjectKind::StructuredBuffer, {}, {kWritable, kOrdered},
     "An RWStructuredBuffer that pixels access in the order of their primitives."},
    {"ByteAddressBuffer", TypeForm::Plain, ObjectKind::ByteAddressBuffer, {}, {},
     "A read-only buffer that is addressed in bytes."},
    {"RWByteAddressBuffer", TypeForm::Plain, ObjectKind::ByteAddressBuffer, {}, {kWritable},
     "A writable buffer that is addressed in bytes."},
    {"RasterizerOrderedByteAddressBuffer", TypeForm::Plain, ObjectKind::ByteAddressBuffer, {}, {kWritable, kOrdered},
     "An RWByteAddressBuffer that pixels access in the order of their primitives."},
    {"AppendStructuredBuffer", TypeForm::Element, ObjectKind::StructuredBuffer, {}, {kWritable, TypeFlag::Counted},
     "A buffer that elements are added to at its end."},
    {"ConsumeStructuredBuffer", TypeForm::Element, ObjectKind::StructuredBuffer, {}, {kWritable, TypeFlag::Counted},
     "A buffer that elements are taken from at its end."},

    // Primitives
    {"InputPatch", TypeForm::Patch, ObjectKind::Patch, {}, {},
     "The control points that a hull shader receives."},
    {"OutputPatch", TypeForm::Patch, ObjectKind::Patch, {}, {},
     "The control points that a hull shader produced."},
    {"PointStream", TypeForm::Element, ObjectKind::Stream, {}, {},
     "A geometry shader's output of points."},
    {"LineStream", TypeForm::Element, ObjectKind::Stream, {}, {},
     "A geometry shader's output of line strips."},
    {"TriangleStream", TypeForm::Element, ObjectKind::Stream, {}, {},
     "A geometry shader's output of triangle strips."},

    // Ray tracing
    {"RaytracingAccelerationStructure", TypeForm::Plain, ObjectKind::AccelerationStructure, {}, {},
     "A scene that rays are traced through."},
    {"RayQuery", TypeForm::RayQuery, ObjectKind::RayQuery, {}, {},
     "The state of a ray that is traced inside one shader."},
    {"dx::HitObject", TypeForm::Plain, ObjectKind::HitObject, {}, {},
     "A hit or a miss whose shader has not run yet."},
    {"RayDesc", TypeForm::Record, {}, {}, {},
     "A ray, and the stretch of it that is searched.",
     "float3 Origin float TMin float3 Direction float TMax"},
    {"BuiltInTriangleIntersectionAttributes", TypeForm::Record, {}, {}, {},
     "Where a ray hit a triangle.",
     "float2 barycentrics"},
    {"BuiltInTrianglePositions", TypeForm::Record, {}, {}, {},
     "The corners of a triangle that a ray hit.",
     "float3 p0 float3 p1 float3 p2"},
    {"StateObjectConfig", TypeForm::Subobject, {}, {}, {},
     "The flags of a state object.",
     "uint Flags"},
    {"GlobalRootSignature", TypeForm::Subobject, {}, {}, {},
     "The root signature that all shaders of a state object share.",
     "string Signature"},
    {"LocalRootSignature", TypeForm::Subobject, {}, {}, {},
     "The root signature of a shader record.",
     "string Signature"},
    {"SubobjectToExportsAssociation", TypeForm::Subobject, {}, {}, {},
     "Applies a subobject to a list of exports.",
     "string Subobject string Exports"},
    {"RaytracingShaderConfig", TypeForm::Subobject, {}, {}, {},
     "The largest sizes in bytes of payloads and attributes.",
     "uint MaxPayloadSize uint MaxAttributeSize"},
    {"RaytracingPipelineConfig", TypeForm::Subobject, {}, {}, {},
     "How deep TraceRay may recurse.",
     "uint MaxTraceRecursionDepth"},
    {"RaytracingPipelineConfig1", TypeForm::Subobject, {}, {}, {},
     "How deep TraceRay may recurse, and the pipeline's flags.",
     "uint MaxTraceRecursionDepth uint Flags"},
    {"TriangleHitGroup", TypeForm::Subobject, {}, {}, {},
     "The shaders that run when a ray hits a triangle.",
     "string AnyHit string ClosestHit"},
    {"ProceduralPrimitiveHitGroup", TypeForm::Subobject, {}, {}, {},
     "The shaders that run when a ray enters a bounding box.",
     "string AnyHit string ClosestHit string Intersection"},

    // Work graphs
    {"DispatchNodeInputRecord", TypeForm::NodeRecord, ObjectKind::Node, {}, {},
     "The record that a broadcasting node reads."},
    {"RWDispatchNodeInputRecord", TypeForm::NodeRecord, ObjectKind::Node, {}, {kWritable},
     "The record that a broadcasting node reads and writes."},
    {"GroupNodeInputRecords", TypeForm::NodeRecord, ObjectKind::Node, {}, {},
     "The records that a coalescing node reads."},
    {"RWGroupNodeInputRecords", TypeForm::NodeRecord, ObjectKind::Node, {}, {kWritable},
     "The records that a coalescing node reads and writes."},
    {"ThreadNodeInputRecord", TypeForm::NodeRecord, ObjectKind::Node, {}, {},
     "The record that a thread node reads."},
    {"RWThreadNodeInputRecord", TypeForm::NodeRecord, ObjectKind::Node, {}, {kWritable},
     "The record that a thread node reads and writes."},
    {"EmptyNodeInput", TypeForm::Plain, ObjectKind::Node, {}, {},
     "The records without contents that a coalescing node counts."},
    {"NodeOutput", TypeForm::NodeRecord, ObjectKind::Node, {}, {},
     "A node that this one sends records to."},
    {"NodeOutputArray", TypeForm::NodeRecord, ObjectKind::Node, {}, {},
     "An array of nodes that this one sends records to."},
    {"EmptyNodeOutput", TypeForm::Plain, ObjectKind::Node, {}, {},
     "A node that this one sends records without contents to."},
    {"EmptyNodeOutputArray", TypeForm::Plain, ObjectKind::Node, {}, {},
     "An array of nodes that this one sends records without contents to."},
    {"ThreadNodeOutputRecords", TypeForm::NodeRecord, ObjectKind::Node, {}, {kWritable},
     "Records that one thread fills for an output."},
    {"GroupNodeOutputRecords", TypeForm::NodeRecord, ObjectKind::Node, {}, {kWritable},
     "Records that a group fills for an output."},

    // The types of the named constants
    {"RAY_FLAG", TypeForm::Enumeration, {}, {}, {},
     "A set of RAY_FLAG_ values."},
    {"RAYQUERY_FLAG", TypeForm::Enumeration, {}, {}, {},
     "A set of RAYQUERY_FLAG_ values."},
    {"COMMITTED_STATUS", TypeForm::Enumeration, {}, {}, {},
     "What a ray query has hit."},
    {"CANDIDATE_TYPE", TypeForm::Enumeration, {}, {}, {},
     "What a ray query's candidate is."},
    {"MEMORY_TYPE_FLAG", TypeForm::Enumeration, {}, {}, {},
     "The kinds of memory that a barrier orders."},
    {"BARRIER_SEMANTIC_FLAG", TypeForm::Enumeration, {}, {}, {},
     "How far a barrier reaches."},

    // Vulkan
    {"SubpassInput", TypeForm::OptionalTexel, ObjectKind::SubpassInput, Dimension::Subpass, {},
     "An input attachment."},
    {"SubpassInputMS", TypeForm::OptionalTexel, ObjectKind::SubpassInput, Dimension::Subpass, {kMultisampled},
     "A multisampled input attachment."},
    {"vk::SampledTexture1D", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::One, {},
     "A 1D texture combined with a sampler."},
    {"vk::SampledTexture1DArray", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::One, {kArrayed},
     "An array of 1D textures combined with a sampler."},
    {"vk::SampledTexture2D", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::Two, {},
     "A 2D texture combined with a sampler."},
    {"vk::SampledTexture2DArray", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::Two, {kArrayed},
     "An array of 2D textures combined with a sampler."},
    {"vk::SampledTexture2DMS", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::Two, {kMultisampled},
     "A multisampled texture combined with a sampler."},
    {"vk::SampledTexture2DMSArray", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::Two, {kArrayed, kMultisampled},
     "An array of multisampled textures combined with a sampler."},
    {"vk::SampledTexture3D", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::Three, {},
     "A 3D texture combined with a sampler."},
    {"vk::SampledTextureCUBE", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::Cube, {},
     "A cube map combined with a sampler."},
    {"vk::SampledTextureCUBEArray", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::Cube, {kArrayed},
     "An array of cube maps combined with a sampler."},
    {"vk::BufferPointer", TypeForm::Pointer, ObjectKind::Pointer, {}, {},
     "The device address of a value in a buffer."},
    {"vk::SpirvType", TypeForm::SizedSpirv, ObjectKind::Opaque, {}, {},
     "A SPIR-V type by its opcode, size, alignment and operands."},
    {"vk::SpirvOpaqueType", TypeForm::OpaqueSpirv, ObjectKind::Opaque, {}, {},
     "A SPIR-V type without a size, by its opcode and operands."},
    {"vk::integral_constant", TypeForm::IntegralConstant, ObjectKind::Intermediate, {}, {},
     "A constant as an operand of a SPIR-V type."},
    {"vk::Literal", TypeForm::Literal, ObjectKind::Intermediate, {}, {},
     "A constant as a literal operand of a SPIR-V type."},
    {"vk::ext_result_id", TypeForm::ResultId, {}, {}, {},
     "The result of an inline SPIR-V instruction."},
    {"vk::ext_type", TypeForm::Unsupported, {}, {}, {},
     "vk::ext_type, which vk::SpirvType replaces,"},

    // Direct3D 9 and effects
    {"sampler1D", TypeForm::LegacySampler, ObjectKind::CombinedSampler, Dimension::One, {},
     "A 1D texture combined with a sampler, for tex1D."},
    {"sampler2D", TypeForm::LegacySampler, ObjectKind::CombinedSampler, Dimension::Two, {},
     "A 2D texture combined with a sampler, for tex2D."},
    {"sampler3D", TypeForm::LegacySampler, ObjectKind::CombinedSampler, Dimension::Three, {},
     "A 3D texture combined with a sampler, for tex3D."},
    {"samplerCUBE", TypeForm::LegacySampler, ObjectKind::CombinedSampler, Dimension::Cube, {},
     "A cube map combined with a sampler, for texCUBE."},
};

constexpr TypeRow kEffectTypeRows[] = {
    {"texture1D", TypeForm::LegacySampler, ObjectKind::Texture, Dimension::One, {},
     "A 1D image that the host creates, for samplers, storages and passes to name."},
    {"sampler1D", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::One, {},
     "A 1D texture, with how it is filtered and addressed."},
    {"storage1D", TypeForm::OptionalTexel, ObjectKind::StorageImage, Dimension::One, {kWritable},
     "A level of a 1D texture that a compute shader writes."},
    {"texture2D", TypeForm::LegacySampler, ObjectKind::Texture, Dimension::Two, {},
     "A 2D image that the host creates, for samplers, storages and passes to name."},
    {"sampler2D", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::Two, {},
     "A 2D texture, with how it is filtered and addressed."},
    {"storage2D", TypeForm::OptionalTexel, ObjectKind::StorageImage, Dimension::Two, {kWritable},
     "A level of a 2D texture that a compute shader writes."},
    {"texture3D", TypeForm::LegacySampler, ObjectKind::Texture, Dimension::Three, {},
     "A 3D image that the host creates, for samplers, storages and passes to name."},
    {"sampler3D", TypeForm::OptionalTexel, ObjectKind::CombinedSampler, Dimension::Three, {},
     "A 3D texture, with how it is filtered and addressed."},
    {"storage3D", TypeForm::OptionalTexel, ObjectKind::StorageImage, Dimension::Three, {kWritable},
     "A level of a 3D texture that a compute shader writes."},
};
// clang-format on

constexpr TypeRow kEffectRow{"effect object", TypeForm::Effect, ObjectKind::Intermediate, {}, {}, {}};
constexpr std::string_view kEffectNames[] = {
    "texture",      "Texture",           "texture1D",        "texture2D",       "texture3D",        "textureCUBE",
    "BlendState",   "DepthStencilState", "DepthStencilView", "RasterizerState", "RenderTargetView", "ComputeShader",
    "DomainShader", "GeometryShader",    "HullShader",       "PixelShader",     "VertexShader",     "pixelshader",
    "vertexshader", "pixelfragment",     "vertexfragment",
};

}  // namespace

Availability TypeRow::availability() const {
  if (object == ObjectKind::HitObject) {
    return {.shaderModel = 69};
  }
  const bool isVulkanOnly = name.starts_with("vk::") || object == ObjectKind::SubpassInput;
  return isVulkanOnly ? kVulkanOnly : Availability();
}

std::span<const TypeRow> typeRows() {
  return kTypeRows;
}

std::span<const TypeRow> effectTypeRows() {
  return kEffectTypeRows;
}

const TypeRow* findTypeRow(std::string_view name, LanguageFeatures features) {
  if (features.has(LanguageFeature::Effects)) {
    // Without its dimensions, a type has two.
    const auto isMeant = [name](const TypeRow& row) {
      return row.name == name || (row.dimension == Dimension::Two && row.name.substr(0, row.name.size() - 2) == name);
    };
    if (const auto row = std::ranges::find_if(kEffectTypeRows, isMeant); row != std::end(kEffectTypeRows)) {
      return row;
    }
    const auto row = std::ranges::find(kTypeRows, name, &TypeRow::name);
    return row != std::end(kTypeRows) && row->object == ObjectKind::None ? row : nullptr;
  }
  if (name == "sampler") {
    name = "SamplerState";
  }
  if (const auto row = std::ranges::find(kTypeRows, name, &TypeRow::name); row != std::end(kTypeRows)) {
    return row;
  }
  const bool isEffect = name == kEffectRow.name || std::ranges::find(kEffectNames, name) != std::end(kEffectNames);
  return isEffect ? &kEffectRow : nullptr;
}

}  // namespace shaderd::hlsl
