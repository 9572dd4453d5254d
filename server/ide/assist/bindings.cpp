#include "server/ide/assist/bindings.h"

#include <map>
#include <utility>

#include "spirv/compile.h"

namespace shaderd::server {
namespace {

/// The bindings in a document's module, by the item and the offset of their variable's name.
struct ModuleBindings {
  std::uint64_t revision = 0;
  std::map<std::pair<std::uint32_t, std::uint32_t>, DescriptorBinding> byOrigin;
};

/// Of the several bindings of one declaration, such as a buffer and its counter, the first is kept.
ModuleBindings readBindings(const Analysis& analysis) {
  ModuleBindings found{analysis.revision()};
  if (analysis.unit().hasErrors()) {
    return found;
  }
  const spirv::Compilation compilation = spirv::compile(analysis.program(), {.keepsUncalled = true});
  if (!compilation.binary) {
    return found;
  }
  std::map<spirv::Word, spirv::Word> setsByVariable;
  auto nextOrigin = compilation.binary->origins.begin();
  for (const spirv::Instruction instruction : compilation.binary->instructions()) {
    const spirv::Origin origin = *nextOrigin++;
    if (instruction.op() != spirv::Op::Decorate) {
      continue;
    }
    const auto decoration = static_cast<spirv::Decoration>(instruction.word(2));
    if (decoration == spirv::Decoration::DescriptorSet) {
      setsByVariable[instruction.word(1)] = instruction.word(3);
    } else if (decoration == spirv::Decoration::Binding) {
      const bool hasSets = analysis.program().options.api == Api::Vulkan;
      const auto set = hasSets ? std::optional(setsByVariable[instruction.word(1)]) : std::nullopt;
      found.byOrigin.try_emplace({origin.item, origin.begin}, DescriptorBinding{set, instruction.word(3)});
    }
  }
  return found;
}

}  // namespace

std::optional<DescriptorBinding> statedBinding(const Program& program, const Decl& variable) {
  const Annotations& annotations = program.annotationsOf(variable.qualifiers);
  if (!annotations.binding) {
    return std::nullopt;
  }
  DescriptorBinding binding{.number = static_cast<std::uint32_t>(*annotations.binding)};
  if (program.options.api == Api::Vulkan || program.options.language == Language::Hlsl) {
    binding.set = annotations.set.value_or(0);
  }
  return binding;
}

std::optional<DescriptorBinding> automaticBinding(Document& document, const Decl& variable) {
  const Program& program = document.program();
  const Item* item = program.sourceOf(variable);
  const Storage storage = variable.qualifiers.storage;
  const bool isResource =
      variable.kind == DeclKind::Variable && (storage == Storage::Uniform || storage == Storage::Buffer);
  if (!isResource || item == nullptr || !program.options.targetsSpirv() || statedBinding(program, variable)) {
    return std::nullopt;
  }
  auto& bindings = document.state<ModuleBindings>();
  if (bindings.revision != document.analysis().revision()) {
    bindings = readBindings(document.analysis());
  }
  const auto found = bindings.byOrigin.find({item->index, variable.nameRange.begin});
  return found != bindings.byOrigin.end() ? std::optional(found->second) : std::nullopt;
}

std::string describeBinding(const DescriptorBinding& binding) {
  const std::string set = binding.set ? "set " + std::to_string(*binding.set) + ", " : "";
  return set + "binding " + std::to_string(binding.number);
}

}  // namespace shaderd::server
