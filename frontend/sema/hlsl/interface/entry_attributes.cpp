#include "frontend/sema/hlsl/interface/entry_attributes.h"

#include <algorithm>

#include "frontend/model/stage_names.h"
#include "frontend/sema/hlsl/interface/spelling.h"
#include "frontend/support/letter_case.h"

namespace shaderd::hlsl {
namespace {

bool writesTessellationFactors(const Program& program, const Decl& function) {
  const auto isFactor = [&](const Qualifiers& qualifiers) {
    const std::string& semantic = program.names[program.annotationsOf(qualifiers).semantic];
    return equalsIgnoringCase(splitTrailingNumber(semantic).stem, "SV_TessFactor");
  };
  const auto holdsFactor = [&](const Type& type) {
    return std::ranges::any_of(type.fields, isFactor, &Field::qualifiers);
  };
  const auto passesFactor = [&](const Parameter& parameter) {
    return isFactor(parameter.qualifiers) || program.types.contains(parameter.type, holdsFactor);
  };
  return program.types.contains(function.type, holdsFactor) || std::ranges::any_of(function.parameters, passesFactor);
}

}  // namespace

const Attribute* EntryAttributes::find(std::string_view name) const {
  const auto& ofPasses = program_.linkage.passAttributes;
  if (const auto pass = ofPasses.find(function_.canonical()); pass != ofPasses.end()) {
    if (const Attribute* implied = program_.findAttribute(pass->second, name)) {
      return implied;
    }
  }
  const Attribute* own = program_.findAttribute(function_.qualifiers.annotations, name);
  if (own != nullptr || !function_.first) {
    return own;
  }
  return program_.findAttribute(program_[function_.first].qualifiers.annotations, name);
}

std::optional<std::int64_t> EntryAttributes::integer(std::string_view name) const {
  const Attribute* attribute = find(name);
  return attribute != nullptr ? std::optional(program_.constants.integerValue(attribute->arguments[0])) : std::nullopt;
}

Name EntryAttributes::string(std::string_view name) const {
  const Attribute* attribute = find(name);
  return attribute != nullptr ? program_.constants[attribute->arguments[0]].components.front().asString() : Name();
}

std::string EntryAttributes::choice(std::string_view name) const {
  return lowerCase(program_.names[string(name)]);
}

std::optional<Stage> EntryAttributes::stage() const {
  if (isNode()) {
    return Stage::Compute;
  }
  return findStage(&StageNames::attribute, choice("shader"));
}

std::string EntryAttributes::nodeLaunch() const {
  if (!isNode()) {
    return {};
  }
  return has("nodelaunch") ? choice("nodelaunch") : "broadcasting";
}

const Decl* EntryAttributes::patchConstantFunction() const {
  const Name name = string("patchconstantfunc");
  // Of several overloads it is the last that writes tessellation factors.
  const Decl* best = nullptr;
  for (const auto& item : program_.items) {
    for (const auto& declaration : item->declarations) {
      const bool isCandidate = declaration->name == name && declaration->kind == DeclKind::Function &&
                               declaration->flags.has(DeclFlag::Definition) &&
                               !declaration->flags.has(DeclFlag::Method);
      if (isCandidate && (best == nullptr || writesTessellationFactors(program_, *declaration))) {
        best = declaration.get();
      }
    }
  }
  return best;
}

std::string_view shaderKindOf(Stage stage) {
  return namesOf(stage).attribute;
}

}  // namespace shaderd::hlsl
