#include "spirv/lower/module_options.h"

#include <array>

#include "spirv/lower/code/calls.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/operators.h"

namespace shaderd::spirv {
namespace {

struct NanTwins {
  std::string_view undefined;
  std::string_view favouringNumbers;
};

constexpr auto kNanTwins = std::to_array<NanTwins>({{"FMin", "NMin"}, {"FMax", "NMax"}, {"FClamp", "NClamp"}});

/// A variable, or a member of `gl_PerVertex`.
DeclId findPosition(const Program& program) {
  for (std::size_t index = 0; index < program.declarations.size(); ++index) {
    const Decl* declaration = program.declarations[DeclId(index)].declaration;
    if (declaration != nullptr && program.names[declaration->name] == "gl_Position" &&
        (declaration->kind == DeclKind::Variable || declaration->kind == DeclKind::BlockMember)) {
      return declaration->id;
    }
  }
  return {};
}

}  // namespace

void applyModuleOptions(Context& context) {
  constexpr Word kFloatWidth = 32;
  const ModuleOptions& options = context.program.options.module;
  Shader& shader = context.shader;
  shader.needs.permittedExtensions = options.extensions;
  if (options.usesVulkanMemoryModel) {
    shader.needs.require(Capability::VulkanMemoryModel);
  }
  if (options.denormals != Denormals::Any) {
    const bool keeps = options.denormals == Denormals::Preserved;
    addMode(shader.needs.modes,
            {keeps ? ExecutionMode::DenormPreserve : ExecutionMode::DenormFlushToZero, {kFloatWidth}});
  }
  if (options.reconvergesMaximally) {
    addMode(shader.needs.modes, {ExecutionMode::MaximallyReconvergesKHR});
  }
  if (options.isIeeeStrict) {
    addMode(shader.needs.modes, {ExecutionMode::SignedZeroInfNanPreserve, {kFloatWidth}});
  }
  if (!options.entryPointName.empty() && shader.entries.size() == 1) {
    shader.entries.front().name = options.entryPointName;
  }
}

std::vector<DeclId> findExports(const Program& program) {
  std::vector<DeclId> exports;
  if (!program.options.module.exportsFunctions) {
    return exports;
  }
  for (const auto& item : program.items) {
    for (const auto& function : item->declarations) {
      if (function->kind != DeclKind::Function || !function->flags.has(DeclFlag::Definition) ||
          std::ranges::count(program.linkage.entryPoints, function->id, &EntryPoint::function) > 0) {
        continue;
      }
      if (program.options.language == Language::Glsl || function->qualifiers.has(Qualifier::Export) ||
          program[function->canonical()].qualifiers.has(Qualifier::Export)) {
        exports.push_back(function->id);
      }
    }
  }
  return exports;
}

void collectExports(Context& context, Shader& shader, std::vector<Finding>& findings) {
  for (const DeclId exported : findExports(context.program)) {
    const Decl& definition = context.program[exported];
    const OriginScope origin(context, context.originOf(definition));
    const auto takesResource = [&](const Parameter& it) { return holdsResource(context.program.types, it.type); };
    if (std::ranges::any_of(definition.parameters, takesResource)) {
      context.unsupported("an exported function that takes a resource");
      continue;
    }
    const SpvId id = functionId(context, exported);
    context.functions.collect(std::span(&id, 1), shader, findings);
    shader.keptFunctions.push_back(id);
    for (FunctionRef& function : shader.functions) {
      if (function && function->id == id) {
        OperandList linkage;
        linkage.addString(context.text(definition.name));
        linkage.add(LinkageType::Export);
        Function marked = *function;
        marked.annotations = context.module.withDecoration(marked.annotations, Decoration::LinkageAttributes, linkage);
        marked.needs.require(Capability::Linkage);
        function = seal(context.module, std::move(marked));
      }
    }
  }
}

void invertPosition(Context& context) {
  const DeclId id = context.askOfWholeProgram([&program = context.program] { return findPosition(program); });
  if (!id) {
    return;
  }
  const Decl& declaration = context.program[id];
  const Place position = declaration.kind == DeclKind::Variable
                             ? globalPlace(context, id)
                             : fieldOf(context, globalPlace(context, declaration.owner), declaration.index);
  const Place height = elementOf(context, position, integerConstant(context, kUintType, 1));
  store(context, height, applyUnary(context, Operator::Negate, load(context, height)));
}

std::string_view withNanRule(NanRule rule, std::string_view name) {
  for (const auto& [undefined, favouringNumbers] : kNanTwins) {
    if (rule != NanRule::OfLanguage && (name == undefined || name == favouringNumbers)) {
      return rule == NanRule::Undefined ? undefined : favouringNumbers;
    }
  }
  return name;
}

}  // namespace shaderd::spirv
