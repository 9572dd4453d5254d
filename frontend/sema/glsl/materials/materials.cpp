#include "frontend/sema/glsl/materials/materials.h"

#include <algorithm>
#include <string>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/dialects.h"
#include "frontend/model/stage_names.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/functions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/glsl/declarations/declarations.h"
#include "frontend/support/format.h"
#include "frontend/support/scoped_value.h"

namespace shaderd::glsl {
namespace {

// Keys of state.
constexpr std::string_view kMaterialScope = "material scope";
constexpr std::string_view kMaterialName = "material name";
constexpr std::string_view kShaderType = "shader type";
constexpr std::string_view kChosenMode = "chosen mode";

/// The fact that `subject` is a processor. Its value is the stage.
constexpr std::string_view kProcessorFact = "processor";
constexpr std::string_view kHintScope = "hint";

DeclId declarationInState(std::optional<std::uint64_t> value) {
  return value ? DeclId(*value) : DeclId();
}

DeclId findMaterialScope(Checker& checker, DeclId parent, Name name) {
  return declarationInState(checker.builder.state(kMaterialScope, parent, name));
}

DeclId shaderTypeOf(Checker& checker) {
  return declarationInState(checker.builder.state(kShaderType));
}

Stage stageNamed(std::string_view option) {
  for (const Stage stage : {Stage::Vertex, Stage::Fragment, Stage::Compute}) {
    if (stageOption(stage) == option) {
      return stage;
    }
  }
  return Stage::Any;
}

/// A scope's `index` is its stage, which is `Any` unless it is a processor's.
Stage stageOfScope(const Decl& scope) {
  return static_cast<Stage>(scope.index);
}

void chooseShaderType(Checker& checker, const syntax::Identifier& name) {
  const DeclId type = checker.names[name.name] != kHintScope ? findMaterialScope(checker, {}, name.name) : DeclId();
  if (!type) {
    checker.report(diag::kUnknownMode, name.range, name.name, "a shader type");
    return;
  }
  checker.referTo(type, name.range);
  if (const DeclId earlier = shaderTypeOf(checker); earlier && earlier != type) {
    checker.report(diag::kSecondShaderType, name.range);
    return;
  }
  checker.builder.setState(type.index(), kShaderType);
}

void chooseMode(Checker& checker, DeclId type, Name keyword, const syntax::Identifier& name) {
  const DeclId modes = findMaterialScope(checker, type, keyword);
  const DeclIds found = modes ? declaredIn(checker, modes, name.name) : DeclIds();
  if (found.empty()) {
    checker.report(
        diag::kUnknownMode, name.range, name.name,
        "a '" + checker.names[keyword] + "' of " + checker.names[checker.declaration(type).name] + " shaders");
    return;
  }
  const Decl& mode = checker.declaration(found.front());
  checker.referTo(mode.id, name.range);
  if (const DeclId rival = declarationInState(checker.builder.state(kChosenMode, modes, mode.index))) {
    checker.report(diag::kConflictingModes, name.range, name.name, checker.declaration(rival).name);
  }
  checker.builder.setState(mode.id.index(), kChosenMode, modes, mode.index);
}

/// A hint for one sampler fits them all, and one whose parameter is named `anything` fits every type.
bool hintFits(Checker& checker, const Decl& hint, TypeId type) {
  if (hint.parameters.empty()) {
    return false;
  }
  const Parameter& wanted = hint.parameters.front();
  return wanted.type == type || checker.names[wanted.name] == "anything" ||
         (checker.types[wanted.type].isObject() && checker.types[type].isObject());
}

/// Returns how many there are. Strings only label values in the host's editor, and are not counted.
std::size_t checkHintArguments(Checker& checker, const syntax::Binding& hint) {
  std::size_t count = 0;
  for (const syntax::ExprId argument : checker.syntax()[hint.arguments]) {
    if (checker.syntax()[argument].kind == syntax::ExprKind::String) {
      continue;
    }
    ++count;
    if (const Expr value = checker[checkExpression(checker, argument)]; !value.isError() && !value.constant) {
      checker.report(diag::kNotConstant, value.range, "a hint's argument");
    }
  }
  return count;
}

void checkHint(Checker& checker, const Entity& variable, const syntax::Binding& hint) {
  const DeclId hints = findMaterialScope(checker, {}, checker.names.intern(kHintScope));
  DeclIds forms = hints ? declaredIn(checker, hints, hint.name.name) : DeclIds();
  if (forms.empty()) {
    checker.report(diag::kUnknownHint, hint.name.range, hint.name.name);
    return;
  }
  const DeclId any = forms.front();
  const TypeId type = checker.types.innermost(variable.type);
  const std::size_t count = checkHintArguments(checker, hint);
  forms.removeIf([&](DeclId form) { return !hintFits(checker, checker.declaration(form), type); });
  const bool fitsType = !forms.empty();
  forms.removeIf([&](DeclId form) { return checker.declaration(form).parameters.size() != count + 1; });
  checker.referTo(forms.empty() ? any : forms.front(), hint.name.range);
  if (variable.qualifiers.interface != Interface::Uniform) {
    checker.report(diag::kUnfitHint, hint.range, hint.name.name, "a variable that is no uniform");
  } else if (!fitsType && type != kErrorType) {
    checker.report(diag::kUnfitHint, hint.range, hint.name.name, inQuotes(checker.builder.word(type)));
  } else if (fitsType && forms.empty()) {
    checker.report(diag::kHintArguments, hint.range, hint.name.name, counted(count, "number"));
  }
}

void bringIntoSight(Checker& checker, DeclId scope, SourceRange body) {
  useNamespaceInBlock(checker, scope, body);
  checker.builder.item().usings.push_back({{}, scope, body.begin, body.end});
}

}  // namespace

void declareMaterialScope(Checker& checker, const syntax::Decl& source) {
  const DeclId parent = checker.context.scope;
  const Stage stage = stageNamed(checker.names[source.keyword.name]);
  const DeclId scope = checker
                           .declare({.kind = DeclKind::Namespace,
                                     .name = source.name.name,
                                     .parent = parent,
                                     .type = kVoidType,
                                     .index = static_cast<std::uint32_t>(stage),
                                     .nameRange = source.name.range,
                                     .range = source.range})
                           .id;
  checker.builder.setState(scope.index(), kMaterialScope, parent, source.name.name);
  const bool isSeenByCode = parent ? stage != Stage::Any : checker.names[source.name.name] != kHintScope;
  const ScopedValue inside(checker.context.scope, scope);
  std::uint32_t group = 0;
  for (const syntax::DeclId member : checker.syntax()[source.members]) {
    const auto& declared = checker.builder.item().declarations;
    const std::size_t first = declared.size();
    checkGlobalDeclaration(checker, checker.syntax()[member]);
    ++group;
    for (const std::unique_ptr<Decl>& declaration : std::span(declared).subspan(first)) {
      if (declaration->parent != scope || declaration->kind == DeclKind::Namespace) {
        continue;
      }
      declaration->index = group;
      if (isSeenByCode) {
        checker.builder.setState(1, kMaterialName, declaration->name);
      }
    }
  }
}

void checkMode(Checker& checker, const syntax::Decl& source) {
  const std::string keyword = checker.names[source.keyword.name];
  for (const syntax::Declarator& word : checker.syntax()[source.declarators]) {
    if (keyword == "shader_type") {
      chooseShaderType(checker, word.name);
    } else if (const DeclId type = shaderTypeOf(checker); type && keyword != "group_uniforms") {
      chooseMode(checker, type, source.keyword.name, word.name);
    }
  }
}

void checkMaterialVariable(Checker& checker, const Entity& variable, const syntax::Declarator& declarator) {
  const WrittenQualifiers& written = variable.qualifiers;
  if (!checker.context.scope && !written.has(Qualifier::Const) && !written.isStoredAs("uniform") &&
      !written.isStoredAs("varying")) {
    checker.report(diag::kMutableGlobal, variable.name.range, variable.name.name);
  }
  for (const syntax::Binding& hint : checker.syntax()[declarator.bindings]) {
    checkHint(checker, variable, hint);
  }
}

void checkMaterialFunctionBody(Checker& checker, Decl& function, const syntax::Decl& source) {
  const SourceRange body = checker.syntax()[source.body].range;
  const BlockScope scope(checker, body.end);
  const DeclId type = shaderTypeOf(checker);
  if (type) {
    bringIntoSight(checker, type, body);
  }
  const DeclId processor = type ? findMaterialScope(checker, type, function.name) : DeclId();
  if (const Stage stage = processor ? stageOfScope(checker.declaration(processor)) : Stage::Any; stage != Stage::Any) {
    bringIntoSight(checker, processor, body);
    if (function.parameters.empty() && function.type == kVoidType) {
      checker.addFact(
          {.subject = function.id, .text = checker.names.intern(kProcessorFact), .value = static_cast<int>(stage)},
          function.nameRange);
    } else {
      checker.report(diag::kProcessorSignature, function.nameRange, function.name);
    }
  }
  checkFunctionBody(checker, function, source);
}

bool isForeignMaterialName(Checker& checker, Name name, SourceRange range) {
  if (!hasMaterials(checker.options()) || !checker.builder.state(kMaterialName, name)) {
    return false;
  }
  if (const DeclId type = shaderTypeOf(checker)) {
    const Decl* function = checker.context.function;
    checker.report(diag::kOutsideProcessor, range, name,
                   function == nullptr ? "outside a function"
                                       : "in '" + checker.names[function->name] + "' of a " +
                                             checker.names[checker.declaration(type).name] + " shader");
  }
  return true;
}

void checkVaryingWrite(Checker& checker, const Decl& variable, SourceRange range) {
  const Decl* function = checker.context.function;
  if (variable.qualifiers.storage != Storage::Output || variable.parent || function == nullptr) {
    return;
  }
  if (const std::string& name = checker.names[function->name]; name != "vertex" && name != "fragment") {
    checker.report(diag::kReadOnly, range, inQuotes(checker.names[variable.name]),
                   "a varying, which only 'vertex' and 'fragment' write");
  }
}

void findProcessors(UnitContext& unit) {
  const Name text = unit.program.names.intern(kProcessorFact);
  for (const UnitContext::PlacedFact& placed : unit.factsIn({})) {
    if (placed.fact->text == text) {
      unit.linkage.entryPoints.push_back({placed.fact->subject, static_cast<Stage>(placed.fact->value)});
    }
  }
}

}  // namespace shaderd::glsl
