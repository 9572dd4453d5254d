// What a unit is compiled for.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/support/flags.h"

namespace shaderd {

enum class Language : std::uint8_t { Glsl, Hlsl };

enum class Stage : std::uint8_t {
  Vertex,
  TessellationControl,
  TessellationEvaluation,
  Geometry,
  Fragment,
  Compute,
  Task,
  Mesh,
  RayGeneration,
  Intersection,
  AnyHit,
  ClosestHit,
  Miss,
  Callable,
  /// An HLSL library, or a file whose stage is unknown. No rule that depends on the stage applies.
  Any,
};
using Stages = Flags<Stage, std::uint16_t>;

/// Whose rules the diagnostics follow.
enum class Api : std::uint8_t { Vulkan, OpenGlSpirv, OpenGl, Direct3d };

enum class Profile : std::uint8_t { Core, Compatibility, Es };

inline constexpr std::array kDesktopVersions{110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460};
inline constexpr std::array kEsVersions{100, 300, 310, 320};

struct GlslVersion {
  int number = 460;
  /// Desktop versions before 1.40 count as `Compatibility`.
  Profile profile = Profile::Core;

  bool isEs() const { return profile == Profile::Es; }
  /// Whether this is at least the given desktop or ES version. Zero means never.
  bool atLeast(int desktop, int es) const {
    const int needed = isEs() ? es : desktop;
    return needed != 0 && number >= needed;
  }
  bool operator==(const GlslVersion&) const = default;
};

/// Listed in `language_features.h`.
enum class LanguageFeature : std::uint8_t;
using LanguageFeatures = Flags<LanguageFeature>;

struct Define {
  /// May have a parameter list.
  std::string name;
  std::string value;

  bool operator==(const Define&) const = default;
};

/// A branch whose test is overruled, so that text which no macro leads to can be read.
struct ForcedBranch {
  std::string path;
  /// Of the `#` of its `#if` or `#elif`. A unit moves it along with edits.
  std::uint32_t offset = 0;
  bool isTaken = true;

  bool operator==(const ForcedBranch&) const = default;
};

struct RegisterShift {
  /// 'b', 't', 's' or 'u'.
  char registerClass = 'b';
  int shift = 0;
  /// Nothing for all spaces.
  std::optional<int> space;

  bool operator==(const RegisterShift&) const = default;
};

enum class HlslBufferLayout : std::uint8_t { Default, Direct3d, OpenGl, Scalar };

struct HlslOptions {
  /// The draft that DXC calls 202x is 2029.
  int year = 2021;
  /// 6.6 is 66.
  int shaderModel = 69;
  bool enables16BitTypes = false;
  bool packsRowMajor = false;
  HlslBufferLayout bufferLayout = HlslBufferLayout::Default;
  std::vector<RegisterShift> registerShifts;
  bool usesDirect3dPositionW = false;
  /// Whether to accept what FXC does and DXC does not.
  bool followsFxc = false;
  /// Whether the source is written for glslang's HLSL, which has none of DXC's macros.
  bool followsGlslang = false;
  /// Whether a shader may assign to its constants, and so change a copy of its own.
  bool isBackwardCompatible = false;
  /// Whether the operands of `##` are expanded first, as FXC does.
  bool expandsPastedOperands = false;
  /// Whether inputs and outputs get their locations in the order of their semantics, not of their declarations.
  bool sortsSignatures = false;
  /// Whether the values that pass between two stages share locations where they fit.
  bool packsSignatures = false;
  /// Whether a byte-address buffer holds a matrix row by row.
  bool hasRowMajorRawBuffers = false;
  /// Whether `SV_VertexID` and `SV_InstanceID` count from zero in every draw, as in Direct3D.
  bool subtractsBaseVertex = false;
  bool subtractsBaseInstance = false;
  /// In DXC's words, without `-W`: "no-conversion", "error=conversion". Pragmas overrule them.
  std::vector<std::string> warnings;

  bool operator==(const HlslOptions&) const = default;
};

/// A value for one of GLSL's `gl_Max...` and `gl_Min...` constants.
struct ResourceLimit {
  /// Without `gl_`. A vector's component has `X`, `Y` or `Z` at the end.
  std::string name;
  int value = 0;

  bool operator==(const ResourceLimit&) const = default;
};

struct UniformLocation {
  std::string name;
  int location = 0;

  bool operator==(const UniformLocation&) const = default;
};

struct GlslOptions {
  /// Overrules `#version`.
  std::optional<GlslVersion> forcedVersion;
  /// Whether Vulkan takes OpenGL's loose uniforms, atomic counters, `gl_VertexID` and `gl_InstanceID`.
  bool relaxesVulkanRules = false;
  /// The blocks that loose uniforms and atomic counters then go to.
  std::string uniformBlockName = "gl_DefaultUniformBlock";
  std::string counterBlockName = "gl_AtomicCounterBlock";
  int counterBlockSet = 0;
  /// Whether a vector in a block aligns to its components, as in HLSL.
  bool usesHlslOffsets = false;
  /// The last of a name wins.
  std::vector<ResourceLimit> limits;
  /// The first location that a loose uniform can be given automatically.
  int firstUniformLocation = 0;
  /// For loose uniforms that state none. The last of a name wins.
  std::vector<UniformLocation> uniformLocations;

  bool operator==(const GlslOptions&) const = default;
};

enum class ResourceKind : std::uint8_t {
  Sampler,
  Texture,
  CombinedSampler,
  Image,
  UniformBuffer,
  StorageBuffer,
  /// What HLSL binds to a `u` register, if `BindingOptions::kindsFollowRegisters`.
  UnorderedAccess,
  AccelerationStructure,
};

/// Is added to the stated bindings of a kind of resource, and is the lowest of its automatic ones.
struct BindingBase {
  ResourceKind kind = ResourceKind::Sampler;
  int base = 0;
  Stage stage = Stage::Any;
  /// Nothing for all sets.
  std::optional<int> set;

  bool operator==(const BindingBase&) const = default;
};

struct DescriptorSlot {
  int set = 0;
  int binding = 0;

  bool operator==(const DescriptorSlot&) const = default;
};

/// Where the resource of one HLSL register goes.
struct RegisterBinding {
  char registerClass = 'b';
  int index = 0;
  /// Nothing for all spaces.
  std::optional<int> space;
  Stage stage = Stage::Any;
  DescriptorSlot slot;

  bool operator==(const RegisterBinding&) const = default;
};

/// Which of the HLSL resources that state no binding get one of their own. The rest have binding 0.
enum class AutomaticBindings : std::uint8_t { All, Used, None };

struct BindingOptions {
  /// The set of a resource that names neither a set nor a space.
  int defaultSet = 0;
  std::vector<BindingBase> bases;
  /// Whether the class of its register decides an HLSL resource's kind, and not what it is in Vulkan.
  bool kindsFollowRegisters = false;
  /// Whether each kind of resource has its own automatic numbers, as in OpenGL.
  bool numbersKindsApart = false;
  AutomaticBindings automatic = AutomaticBindings::All;
  /// Whether register shifts apply to automatic bindings too.
  bool shiftsAutomatic = false;
  std::vector<RegisterBinding> registers;
  /// Whether it is an error if `registers` lacks a resource.
  bool listsEveryRegister = false;
  /// Of the block of loose uniforms.
  std::optional<DescriptorSlot> globals;
  std::optional<DescriptorSlot> resourceHeap;
  std::optional<DescriptorSlot> samplerHeap;
  std::optional<DescriptorSlot> counterHeap;
  /// Whether each element of an HLSL array of resources is a variable with a binding of its own.
  bool flattensArrays = false;

  bool operator==(const BindingOptions&) const = default;
};

/// What `min`, `max` and `clamp` make of a NaN.
enum class NanRule : std::uint8_t { OfLanguage, FavoursNumbers, Undefined };

enum class Denormals : std::uint8_t { Any, Preserved, Flushed };

/// What changes the module, and no diagnostic of the source.
struct ModuleOptions {
  /// The name that the host knows the entry point by. Empty for its function's.
  std::string entryPointName;
  /// The SPIR-V extensions that may be used, where "KHR" stands for all of that kind. Empty for any.
  std::vector<std::string> extensions;
  /// Whether the resources, and the inputs and outputs, stay even if nothing uses them.
  bool preservesBindings = false;
  bool preservesInterface = false;
  /// Whether HLSL's semantics, resource types and counters are spelled out in decorations.
  bool reflectsHlsl = false;
  /// Whether HLSL's inputs, outputs, blocks and counters have the names that hosts know from DXC, such as
  /// `in.var.COLOR`.
  bool usesDxcNames = false;
  /// Whether other modules can link to the functions: HLSL's that say `export`, and all of GLSL's.
  bool exportsFunctions = false;
  bool usesVulkanMemoryModel = false;
  /// Whether an HLSL image has a format only where `vk::image_format` gives one.
  bool infersNoImageFormats = false;
  bool invertsY = false;
  /// Whether `discard` ends the invocation even where it could leave a helper.
  bool discardTerminates = false;
  /// Whether invocations that have branched apart come together again as early as they can.
  bool reconvergesMaximally = false;
  NanRule nanRule = NanRule::OfLanguage;
  Denormals denormals = Denormals::Any;
  /// Whether all arithmetic is `precise`, and keeps signed zeros, infinities and NaNs.
  bool isIeeeStrict = false;

  bool operator==(const ModuleOptions&) const = default;
};

/// Nothing here is left to infer.
struct Options {
  Language language = Language::Glsl;
  Stage stage = Stage::Any;
  Api api = Api::Vulkan;
  /// 1.2 is 12.
  int vulkanVersion = 10;
  /// 1.5 is 15.
  int spirvVersion = 10;
  /// HLSL only. Empty for a library, whose entry points carry `[shader("...")]`.
  std::string entryPoint;

  GlslVersion defaultVersion;
  bool autoMapsBindings = false;
  bool autoMapsLocations = false;
  GlslOptions glsl;
  HlslOptions hlsl;
  BindingOptions bindings;
  ModuleOptions module;
  /// How a host's dialect differs from the language.
  LanguageFeatures features;

  std::vector<Define> defines;
  /// The macros that `defines` alone decides: their definitions in the source are passed over.
  std::vector<std::string> pinnedMacros;
  std::vector<ForcedBranch> forcedBranches;
  /// Whether a second definition of a macro silently replaces the first, as with some hosts' own preprocessors.
  bool replacesMacros = false;
  /// Source that is read before the root file's, but after its `#version`.
  std::string preamble;

  /// Whether to keep what only editors need: references to names, and inactive regions.
  bool recordsReferences = true;

  bool targetsSpirv() const { return api == Api::Vulkan || api == Api::OpenGlSpirv; }
  bool operator==(const Options&) const = default;
};

}  // namespace shaderd
