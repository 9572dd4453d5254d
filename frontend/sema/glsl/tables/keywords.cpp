#include "frontend/sema/glsl/tables/keywords.h"

#include "frontend/sema/glsl/tables/features.h"
#include "frontend/support/fingerprint_map.h"
#include "frontend/support/words.h"

namespace shaderd::glsl {
namespace {

constexpr Interfaces kVaryings{Interface::Input, Interface::Output};
constexpr Interfaces kEverywhere =
    Interfaces{Interface::Plain, Interface::Parameter, Interface::Result} | kVaryings |
    Interfaces{Interface::StructMember, Interface::Uniform,   Interface::Buffer, Interface::Shared, Interface::Payload,
               Interface::HitAttribute, Interface::TileImage, Interface::Heap,   Interface::Custom};

constexpr Keyword storageWord(std::string_view word, Interface interface, Storage storage, Availability availability,
                              std::string_view documentation, std::string_view storageClass = {}) {
  return {word, KeywordKind::Storage, availability, documentation, {interface}, {}, storage, storageClass};
}

constexpr Keyword varyingWord(std::string_view word, KeywordKind kind, Qualifier flag, Availability availability,
                              std::string_view documentation) {
  return {word, kind, availability, documentation, kVaryings, {flag}};
}

/// Whether the type can have it is a rule of its own.
constexpr Keyword memoryWord(std::string_view word, Qualifier flag, Availability availability,
                             std::string_view documentation) {
  return {word, KeywordKind::Memory, availability, documentation, kEverywhere, {flag}};
}

constexpr Keyword precisionWord(std::string_view word, Precision precision, std::string_view documentation) {
  return {word, KeywordKind::Precision, since(130, 100), documentation, kEverywhere, {}, Storage::None, {}, precision};
}

constexpr Keyword spirvWord(std::string_view word, Interfaces interfaces, std::string_view documentation) {
  return {word, KeywordKind::Spirv, feature::kSpirvIntrinsics, documentation, interfaces};
}

constexpr Keyword syntaxWord(std::string_view word, Availability availability = {}) {
  return {word, KeywordKind::Syntax, availability};
}

constexpr Availability kMemoryQualifiers =
    since(420, 310, "GL_ARB_shader_image_load_store GL_ARB_shader_storage_buffer_object");
constexpr Availability kLayouts =
    since(140, 300,
          "GL_ARB_explicit_attrib_location GL_ARB_uniform_buffer_object GL_ARB_shading_language_420pack "
          "GL_ARB_separate_shader_objects GL_ARB_fragment_coord_conventions GL_ARB_conservative_depth "
          "GL_AMD_conservative_depth GL_ARB_shader_image_load_store GL_ARB_shader_atomic_counters "
          "GL_EXT_separate_shader_objects");
constexpr Stages kCallers = kTracingStages | Stages{Stage::Callable};
constexpr Stages kPayloadReceivers = kHitStages | Stages{Stage::Miss};
constexpr Stages kCallable{Stage::Callable};

// clang-format off
constexpr Keyword kKeywords[] = {
  {"const", KeywordKind::Const, {}, "Makes a variable or parameter read-only.",
   {Interface::Plain, Interface::Parameter, Interface::Result}, {Qualifier::Const}},
  storageWord("in", Interface::Input, Storage::Input, {}, "An input of the shader or of a function."),
  storageWord("out", Interface::Output, Storage::Output, {}, "An output of the shader or of a function."),
  storageWord("inout", Interface::Parameter, Storage::None, {}, "A parameter that is copied in and out."),
  storageWord("attribute", Interface::Input, Storage::Input, only(kVertex, removedIn(420, 300)),
              "An input of a vertex shader."),
  storageWord("varying", Interface::Output, Storage::Output, removedIn(420, 300),
              "A value that the vertex shader passes to the fragment shader."),
  storageWord("uniform", Interface::Uniform, Storage::Uniform, {}, "A read-only value or resource from the host."),
  storageWord("buffer", Interface::Buffer, Storage::Buffer, feature::kBufferBlocks,
              "A block in memory that shaders can read and write."),
  storageWord("shared", Interface::Shared, Storage::Workgroup, only(kWorkgroupStages, feature::kComputeShaders),
              "A variable that all invocations of a workgroup share."),
  storageWord("taskPayloadSharedEXT", Interface::Payload, Storage::TaskPayload, only(kTask | kMesh, feature::kMeshExt),
              "What a task shader passes to its mesh shaders."),
  storageWord("rayPayloadEXT", Interface::Payload, Storage::RayPayload,
              only(kTracingStages | kHitStages, feature::kRayTracingExt), "The payload of a ray that this shader traces."),
  storageWord("rayPayloadNV", Interface::Payload, Storage::RayPayload,
              only(kTracingStages | kHitStages, feature::kRayTracingNv), "The payload of a ray that this shader traces."),
  storageWord("rayPayloadInEXT", Interface::Payload, Storage::IncomingRayPayload,
              only(kPayloadReceivers, feature::kRayTracingExt), "The payload of the ray that this shader runs for."),
  storageWord("rayPayloadInNV", Interface::Payload, Storage::IncomingRayPayload,
              only(kPayloadReceivers, feature::kRayTracingNv), "The payload of the ray that this shader runs for."),
  storageWord("callableDataEXT", Interface::Payload, Storage::CallableData, only(kCallers, feature::kRayTracingExt),
              "What this shader passes to a callable shader."),
  storageWord("callableDataNV", Interface::Payload, Storage::CallableData, only(kCallers, feature::kRayTracingNv),
              "What this shader passes to a callable shader."),
  storageWord("callableDataInEXT", Interface::Payload, Storage::IncomingCallableData,
              only(kCallable, feature::kRayTracingExt), "What this callable shader was passed."),
  storageWord("callableDataInNV", Interface::Payload, Storage::IncomingCallableData,
              only(kCallable, feature::kRayTracingNv), "What this callable shader was passed."),
  storageWord("hitAttributeEXT", Interface::HitAttribute, Storage::HitAttribute,
              only(kObjectStages, feature::kRayTracingExt), "What the intersection shader says of a hit."),
  storageWord("hitAttributeNV", Interface::HitAttribute, Storage::HitAttribute,
              only(kObjectStages, feature::kRayTracingNv), "What the intersection shader says of a hit."),
  storageWord("hitObjectAttributeEXT", Interface::Payload, Storage::Other,
              only(kTracingStages, extension("GL_EXT_shader_invocation_reorder")), "The attributes of a hit object.",
              "HitObjectAttributeEXT"),
  storageWord("hitObjectAttributeNV", Interface::Payload, Storage::Other,
              only(kTracingStages, extension("GL_NV_shader_invocation_reorder")), "The attributes of a hit object.",
              "HitObjectAttributeNV"),
  storageWord("tileImageEXT", Interface::TileImage, Storage::Other, only(kFragment, feature::kTileImages),
              "An attachment that is read from tile memory.", "TileImageEXT"),
  storageWord("resourceheap", Interface::Heap, Storage::Uniform, feature::kStructuredHeaps,
              "A block that is read from the resource heap."),
  storageWord("samplerheap", Interface::Heap, Storage::Uniform, feature::kStructuredHeaps,
              "A block that is read from the sampler heap."),

  varyingWord("flat", KeywordKind::Interpolation, Qualifier::Flat, feature::kIntegers,
              "Not interpolated: every fragment gets the provoking vertex's value."),
  varyingWord("smooth", KeywordKind::Interpolation, Qualifier::Smooth, feature::kGlsl130,
              "Interpolated with perspective correction."),
  varyingWord("noperspective", KeywordKind::Interpolation, Qualifier::NoPerspective,
              since(130, 0, "GL_NV_shader_noperspective_interpolation GL_EXT_gpu_shader4"),
                "Interpolated linearly in screen space."),
  varyingWord("__explicitInterpAMD", KeywordKind::Interpolation, Qualifier::ExplicitInterpolation,
              extension("GL_AMD_shader_explicit_vertex_parameter"), "Read per vertex with interpolateAtVertexAMD."),
  varyingWord("pervertexEXT", KeywordKind::Interpolation, Qualifier::PerVertex,
              only(kFragment, extension("GL_EXT_fragment_shader_barycentric")), "An array of each vertex's value."),
  varyingWord("pervertexNV", KeywordKind::Interpolation, Qualifier::PerVertex,
              only(kFragment, extension("GL_NV_fragment_shader_barycentric")), "An array of each vertex's value."),
  varyingWord("centroid", KeywordKind::Auxiliary, Qualifier::Centroid, since(120, 300, "GL_EXT_gpu_shader4"),
              "Interpolated at a point that the primitive covers."),
  varyingWord("sample", KeywordKind::Auxiliary, Qualifier::Sample,
              since(400, 320, "GL_ARB_gpu_shader5 GL_NV_gpu_shader5 GL_OES_shader_multisample_interpolation"),
              "Interpolated at each sample."),
  varyingWord("patch", KeywordKind::Auxiliary, Qualifier::Patch, only(kTessellation, feature::kTessellationShaders),
              "One value for the whole patch."),
  varyingWord("perprimitiveEXT", KeywordKind::Property, Qualifier::PerPrimitive,
              only(kMesh | kFragment, feature::kMeshExt), "One value for each primitive of a mesh."),
  varyingWord("perprimitiveNV", KeywordKind::Property, Qualifier::PerPrimitive,
              only(kMesh | kFragment, feature::kMeshNv), "One value for each primitive of a mesh."),
  varyingWord("perviewNV", KeywordKind::Property, Qualifier::PerView, only(kMesh | kFragment, feature::kMeshNv),
              "One value for each view."),
  varyingWord("taskNV", KeywordKind::Property, Qualifier::PerTask, only(kMesh | kTask, feature::kMeshNv),
              "What a task shader passes to its mesh shaders."),
  varyingWord("invariant", KeywordKind::Invariant, Qualifier::Invariant, since(120, 100),
              "Computed alike by every shader that has the same expression for it."),

  {"precise", KeywordKind::Precise, feature::kGpuShader5, "Computed exactly as written, with no operations fused.",
   kEverywhere, {Qualifier::Precise}},
  {"nonuniformEXT", KeywordKind::Property, feature::kNonUniform, "May differ between invocations.",
   {Interface::Plain, Interface::Parameter, Interface::Result, Interface::Input}, {Qualifier::NonUniform}},
  {"subgroupuniformEXT", KeywordKind::Property, extension("GL_EXT_subgroupuniform_qualifier"),
   "The same in all invocations of a subgroup.",
   {Interface::Plain, Interface::Parameter, Interface::Result, Interface::Input}},
  {"unsigned", KeywordKind::Property, feature::kGpuShader4, "Makes the 'int' after it a 'uint'.", kEverywhere},
    {"layout", KeywordKind::Layout, kLayouts, "Says where and how something is stored.", kEverywhere},
  {"subroutine", KeywordKind::Subroutine, feature::kSubroutines, "A function that the host selects.",
   {Interface::Uniform, Interface::Result}, {Qualifier::Subroutine}},

  precisionWord("lowp", Precision::Low, "Needs at least 9 bits."),
  precisionWord("mediump", Precision::Medium, "Needs at least 16 bits."),
  precisionWord("highp", Precision::High, "Needs all 32 bits."),

  memoryWord("readonly", Qualifier::ReadOnly, kMemoryQualifiers, "Memory that the shader does not write."),
  memoryWord("writeonly", Qualifier::WriteOnly, kMemoryQualifiers, "Memory that the shader does not read."),
  memoryWord("restrict", Qualifier::Restrict, kMemoryQualifiers, "Memory that no other variable reaches."),
  memoryWord("volatile", Qualifier::Volatile, kMemoryQualifiers, "Memory that may change at any time."),
  memoryWord("coherent", Qualifier::Coherent, kMemoryQualifiers, "Memory whose writes other invocations can see."),
  memoryWord("devicecoherent", Qualifier::DeviceCoherent, feature::kMemoryScopes, "Coherent across the device."),
  memoryWord("queuefamilycoherent", Qualifier::QueueFamilyCoherent, feature::kMemoryScopes,
             "Coherent across the queue family."),
  memoryWord("workgroupcoherent", Qualifier::WorkgroupCoherent, feature::kMemoryScopes, "Coherent in the workgroup."),
  memoryWord("subgroupcoherent", Qualifier::SubgroupCoherent, feature::kMemoryScopes, "Coherent in the subgroup."),
  memoryWord("shadercallcoherent", Qualifier::ShaderCallCoherent, feature::kRayTracingExt,
             "Coherent among the shaders that call each other for a ray."),
  memoryWord("nonprivate", Qualifier::NonPrivate, feature::kMemoryScopes, "Ordered by barriers between invocations."),
  memoryWord("nontemporal", Qualifier::NonTemporal, extension("GL_EXT_nontemporal_keyword"),
             "Memory that is not worth caching."),

  spirvWord("spirv_decorate", kEverywhere, "A SPIR-V decoration with literal operands."),
  spirvWord("spirv_decorate_id", kEverywhere.without({Interface::StructMember}),
            "A SPIR-V decoration with constants as operands."),
  spirvWord("spirv_decorate_string", kEverywhere, "A SPIR-V decoration with strings as operands."),
  spirvWord("spirv_execution_mode", {Interface::Plain}, "A SPIR-V execution mode with literal operands."),
  spirvWord("spirv_execution_mode_id", {Interface::Plain}, "A SPIR-V execution mode with constants as operands."),
  spirvWord("spirv_instruction", {Interface::Result}, "Makes a function stand for a SPIR-V instruction."),
  spirvWord("spirv_storage_class", {Interface::Custom}, "A SPIR-V storage class."),
  spirvWord("spirv_type", kEverywhere, "A SPIR-V type."),
  {"spirv_by_reference", KeywordKind::Property, feature::kSpirvIntrinsics, "Passes a pointer to the argument.",
   {Interface::Parameter}, {Qualifier::ByReference}},
  {"spirv_literal", KeywordKind::Property, feature::kSpirvIntrinsics, "Passes the argument as a literal operand.",
   {Interface::Parameter}, {Qualifier::Literal}},

  syntaxWord("break"), syntaxWord("continue"), syntaxWord("do"), syntaxWord("for"), syntaxWord("while"),
  syntaxWord("if"), syntaxWord("else"), syntaxWord("true"), syntaxWord("false"), syntaxWord("discard"),
  syntaxWord("return"), syntaxWord("struct"),
  syntaxWord("switch", feature::kGlsl130), syntaxWord("case", feature::kGlsl130),
  syntaxWord("default", feature::kGlsl130), syntaxWord("precision", since(130, 100)),
  syntaxWord("demote", extension("GL_EXT_demote_to_helper_invocation")),
  syntaxWord("terminateInvocation", extension("GL_EXT_terminate_invocation")),
  syntaxWord("ignoreIntersectionEXT", feature::kRayTracingExt), syntaxWord("terminateRayEXT", feature::kRayTracingExt),
};
// clang-format on

struct Reservation {
  /// Each has a space before and after it.
  std::string_view words;
  Availability versions;
};

constexpr Reservation kReservations[] = {
    {"asm class union enum typedef template this goto switch default inline noinline volatile public static extern "
     "external interface long short double half fixed unsigned input output hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 fvec2 "
     "fvec3 fvec4 sampler1D sampler3D sampler1DShadow sampler2DShadow sampler2DRect sampler3DRect sampler2DRectShadow "
     "sizeof cast namespace using",
     {}},
    {"packed", removedIn(140, 300)},
    {"flat superp", since(130, 100)},
    {"samplerBuffer isamplerBuffer usamplerBuffer", since(130, 300)},
    {"lowp mediump highp precision", since(120, 100)},
    {"common partition active filter noperspective image1D image2D image3D imageCube iimage1D iimage2D iimage3D "
     "iimageCube uimage1D uimage2D uimage3D uimageCube image1DArray image2DArray iimage1DArray iimage2DArray "
     "uimage1DArray uimage2DArray imageBuffer iimageBuffer uimageBuffer",
     since(130, 300)},
    {"resource", since(420, 300)},
    {"attribute varying coherent restrict readonly writeonly atomic_uint patch sample subroutine sampler1DArray "
     "sampler1DArrayShadow isampler1D isampler1DArray usampler1D usampler1DArray isampler2DRect usampler2DRect "
     "sampler2DMS isampler2DMS usampler2DMS sampler2DMSArray "
     "isampler2DMSArray usampler2DMSArray",
     since(0, 300)},
    {"dmat2 dmat3 dmat4 dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 dmat4x2 dmat4x3 dmat4x4 image2DRect "
     "iimage2DRect uimage2DRect image2DMS iimage2DMS uimage2DMS image2DMSArray iimage2DMSArray uimage2DMSArray",
     since(0, 310)},
};

class WordIndex {
 public:
  WordIndex() {
    words_.reserve(kRoomForWords);
    for (const Keyword& keyword : kKeywords) {
      KnownWord& word = add(keyword.word);
      word.keyword = word.keyword != nullptr ? word.keyword : &keyword;
    }
    for (const Reservation& reservation : kReservations) {
      for (std::string_view words = reservation.words; !words.empty();) {
        add(takeWord(words)).reservation = &reservation.versions;
      }
    }
  }

  KnownWord find(std::string_view text) const {
    const WordId id = ids_.find(fingerprintOfText(text), [&](WordId known) { return words_[known].text == text; });
    return id ? words_[id] : KnownWord();
  }

 private:
  using WordId = Id<KnownWord>;
  static constexpr std::size_t kRoomForWords = 250;

  KnownWord& add(std::string_view text) {
    WordId& id = ids_.findOrAdd(fingerprintOfText(text), [&](WordId known) { return words_[known].text == text; });
    id = id ? id : words_.add({text});
    return words_[id];
  }

  IdVector<WordId, KnownWord> words_;
  FingerprintMap<WordId> ids_{kRoomForWords};
};

}  // namespace

KnownWord findWord(std::string_view word) {
  static const WordIndex kIndex;
  return kIndex.find(word);
}

std::span<const Keyword> allKeywords() {
  return kKeywords;
}

const Keyword* findKeyword(std::string_view word) {
  return findWord(word).keyword;
}

}  // namespace shaderd::glsl
