#include "spirv/module/requirements.h"

#include <algorithm>
#include <array>
#include <bit>

#include "spirv/module/operand_reader.h"

namespace shaderd::spirv {
namespace {

/// The grammar does not have these.
constexpr auto kExtensionNeeds = std::to_array<VersionNeed>({
    {"SPV_KHR_vulkan_memory_model", Version::V1_3},
    {"SPV_QCOM_cooperative_matrix_conversion", Version::V1_3},
    {"SPV_EXT_mesh_shader", Version::V1_4},
    {"SPV_EXT_shader_invocation_reorder", Version::V1_4},
    {"SPV_KHR_opacity_micromap", Version::V1_4},
    {"SPV_KHR_workgroup_memory_explicit_layout", Version::V1_4},
    {"SPV_NV_cluster_acceleration_structure", Version::V1_4},
    {"SPV_NV_linear_swept_spheres", Version::V1_4},
    {"SPV_NV_shader_invocation_reorder", Version::V1_4},
    {"SPV_QCOM_image_processing", Version::V1_4},
    {"SPV_QCOM_image_processing2", Version::V1_4},
});

bool implies(Capability declared, Capability wanted) {
  const Entry* entry = findEntry(declared);
  return declared == wanted || (entry != nullptr && std::ranges::any_of(entry->capabilities(), [&](Capability implied) {
                                  return implies(implied, wanted);
                                }));
}

/// Lower is better: what every vendor has, before what one has. Kernels are not shaders.
int capabilityRank(Capability capability) {
  if (capability == Capability::Kernel) {
    return 2;
  }
  return findEntry(capability)->name().ends_with("NV") ? 1 : 0;
}

int extensionRank(std::string_view name) {
  if (name.starts_with("SPV_KHR_")) {
    return 0;
  }
  return name.starts_with("SPV_EXT_") ? 1 : 2;
}

/// A block such as gl_PerVertex declares members that the shader may never touch. Whoever uses one requires it.
bool isRequiredOnlyByUse(Instruction instruction) {
  if (instruction.op() != Op::MemberDecorate || instruction.word(3) != static_cast<Word>(Decoration::BuiltIn)) {
    return false;
  }
  const auto builtIn = static_cast<BuiltIn>(instruction.word(4));
  return builtIn == BuiltIn::ClipDistance || builtIn == BuiltIn::CullDistance;
}

/// Whether this is one of the common instructions with enumerants, in the form that requires nothing.
bool isInPlainestForm(Instruction instruction) {
  switch (instruction.op()) {
    case Op::Load:
    case Op::Store:
      return isPlainAccess(instruction);
    case Op::Variable:
      return instruction.word(3) == static_cast<Word>(StorageClass::Function);
    case Op::SelectionMerge:
      return instruction.word(2) == 0;
    case Op::LoopMerge:
    case Op::Function:
      return instruction.word(3) == 0;
    default:
      return false;
  }
}

}  // namespace

void Requirements::require(Capability capability) {
  if (std::ranges::find(capabilities_, capability) == capabilities_.end()) {
    capabilities_.push_back(capability);
  }
}

void Requirements::requireExtension(std::string_view name) {
  if (!hasExtension(name)) {
    extensions_.emplace_back(name);
  }
}

bool Requirements::use(const Entry& entry) {
  const bool requiresNothing = entry.capabilitySlice.count == 0 && entry.version <= version_;
  if (!requiresNothing && std::ranges::find(used_, &entry) == used_.end()) {
    used_.push_back(&entry);
  }
  return !requiresNothing;
}

void Requirements::useAll(std::span<const Word> instructions) {
  for (const Instruction instruction : InstructionRange(instructions)) {
    const auto number = static_cast<Word>(instruction.op());
    const bool isCore = number < isNoted_.size();
    if ((isCore && isNoted_[number]) || isInPlainestForm(instruction)) {
      continue;
    }
    const Entry* opcode = findEntry(instruction.op());
    if (opcode == nullptr) {
      continue;
    }
    use(*opcode);
    if (opcode->hasEnumerants && !isRequiredOnlyByUse(instruction)) {
      useEnumerants(instruction, *opcode);
    } else if (isCore && !opcode->hasEnumerants) {
      isNoted_[number] = true;
    }
  }
}

Fingerprint Requirements::fingerprint() const {
  Hasher hasher;
  for (const Entry* entry : used_) {
    hasher.add(entry->name(), entry->value);
  }
  return hasher.add(capabilities_, extensions_).result();
}

void Requirements::useEnumerants(Instruction instruction, const Entry& opcode) {
  // SPV_AMD_shader_ballot brings the group operations of its instructions, which the grammar does not say.
  if (opcode.name().starts_with("Group") && !opcode.name().starts_with("GroupNonUniform")) {
    requireExtension("SPV_AMD_shader_ballot");
    return;
  }
  OperandReader reader(instruction, opcode);
  while (const std::optional<DecodedOperand> operand = reader.next()) {
    const Word value = operand->words.front();
    if (categoryOf(operand->kind) == Category::ValueEnum) {
      useEnumerant(operand->kind, value);
    } else if (categoryOf(operand->kind) == Category::BitEnum) {
      for (Word bits = value; bits != 0; bits &= ~std::bit_floor(bits)) {
        useEnumerant(operand->kind, std::bit_floor(bits));
      }
    }
  }
}

void Requirements::useEnumerant(Kind kind, Word value) {
  if (const Entry* entry = findEntry(kind, value)) {
    use(*entry);
  }
}

bool Requirements::has(Capability capability) const {
  return std::ranges::any_of(capabilities_, [&](Capability declared) { return implies(declared, capability); });
}

bool Requirements::hasExtension(std::string_view name) const {
  return std::ranges::find(extensions_, name) != extensions_.end();
}

void Requirements::chooseCapability(const Entry& entry) {
  const std::span<const Capability> choices = entry.capabilities();
  if (!choices.empty() && std::ranges::none_of(choices, [&](Capability choice) { return has(choice); })) {
    require(*std::ranges::min_element(choices, {}, capabilityRank));
  }
}

void Requirements::chooseExtension(const Entry& entry) {
  if (entry.version <= version_ || entry.extensionCount() == 0) {
    return;
  }
  std::string_view best = entry.extension(0);
  for (std::size_t index = 0; index < entry.extensionCount(); ++index) {
    const std::string_view choice = entry.extension(index);
    if (hasExtension(choice)) {
      return;
    }
    if (extensionRank(choice) < extensionRank(best)) {
      best = choice;
    }
  }
  requireExtension(best);
}

std::optional<VersionNeed> Requirements::findTooNew() const {
  VersionNeed newest{{}, version_};
  for (const Capability capability : capabilities_) {
    const Entry* entry = findEntry(capability);
    const bool isCoreOnly = entry != nullptr && entry->extensionCount() == 0 && entry->version != Version::Never;
    if (isCoreOnly && entry->version > newest.version) {
      newest = {entry->name(), entry->version};
    }
  }
  for (const VersionNeed& extension : kExtensionNeeds) {
    if (extension.version > newest.version && hasExtension(extension.name)) {
      newest = extension;
    }
  }
  return newest.version > version_ ? std::optional(newest) : std::nullopt;
}

Code Requirements::declare() {
  // Entries that leave no choice go first, since they may settle the others.
  std::ranges::stable_sort(used_, {}, [](const Entry* entry) { return entry->capabilities().size(); });
  for (const Entry* entry : used_) {
    chooseCapability(*entry);
  }
  std::ranges::sort(capabilities_);
  Code code;
  for (const Capability capability : capabilities_) {
    code.add(Op::Capability, {}, {}, {capability}, {});
    if (const Entry* entry = findEntry(capability)) {
      chooseExtension(*entry);
    }
  }
  for (const Entry* entry : used_) {
    chooseExtension(*entry);
  }
  std::ranges::sort(extensions_);
  for (const std::string& extension : extensions_) {
    OperandList name;
    name.addString(extension);
    code.add(Op::Extension, {}, {}, name, {});
  }
  return code;
}

}  // namespace shaderd::spirv
