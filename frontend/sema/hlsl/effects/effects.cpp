#include "frontend/sema/hlsl/effects/effects.h"

#include <algorithm>
#include <optional>
#include <string>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/dialects.h"
#include "frontend/sema/core/calls.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/effects/state_table.h"
#include "frontend/sema/hlsl/expressions/conversions.h"
#include "frontend/sema/hlsl/interface/entry_attributes.h"
#include "frontend/support/scoped_value.h"
#include "frontend/support/spelling.h"
#include "frontend/support/words.h"

namespace shaderd::hlsl {
namespace {

/// The fact that a pass names `subject`. Its value is the `AnnotationsId` of the attributes that this implies.
constexpr std::string_view kPassFact = "named by a pass";
constexpr std::size_t kGroupDimensions = 3;

std::string_view describeOwner(StateOwner owner) {
  constexpr std::string_view kPhrases[] = {"a texture", "a sampler", "a storage", "a pass"};
  return kPhrases[static_cast<std::size_t>(owner)];
}

std::optional<StateOwner> ownerOf(const Type& type) {
  switch (type.object) {
    case ObjectKind::Texture:
      return StateOwner::Texture;
    case ObjectKind::CombinedSampler:
      return StateOwner::Sampler;
    case ObjectKind::StorageImage:
      return StateOwner::Storage;
    default:
      return std::nullopt;
  }
}

void checkSettingIsConstant(Checker& checker, const syntax::Declarator& setting) {
  const Expr value = checker[checkExpression(checker, setting.initializer)];
  if (!value.isError() && !value.constant) {
    checker.report(diag::kNotConstant, value.range, "the value of '" + checker.names[setting.name.name] + "'");
  }
}

void checkAnnotations(Checker& checker, const syntax::Decl& effect) {
  const syntax::Tree& tree = checker.syntax();
  for (const syntax::DeclId id : tree[effect.members]) {
    if (tree[id].kind == syntax::DeclKind::Variables && tree[tree[id].declarators].front().initializer) {
      checkSettingIsConstant(checker, tree[tree[id].declarators].front());
    }
  }
}

void checkConstantState(Checker& checker, const StateRow& row, const syntax::Declarator& state) {
  const syntax::Expr& source = checker.syntax()[state.initializer];
  const Name name = source.kind == syntax::ExprKind::Name ? checker.syntax().simpleName(source.path) : Name();
  const std::string word = checker.names[name];
  if (name && row.hasWord(word)) {
    return;
  }
  if (!name || row.words.empty() || !lookUp(checker, name).empty()) {
    checkSettingIsConstant(checker, state);
  } else if (std::ranges::any_of(stateRows(), [&](const StateRow& other) { return other.hasWord(word); })) {
    checker.report(diag::kForeignStateValue, source.range, name, state.name.name);
  } else if (!checker.builder.state(state::kLacksInclude)) {
    checker.report(diag::kWrongStateValue, source.range, state.name.name, "one of: " + std::string(row.words));
  }
}

void checkTextureState(Checker& checker, const syntax::Declarator& state) {
  const Expr value = checker[checkExpression(checker, state.initializer)];
  if (!value.isError() && checker.types[value.type].object != ObjectKind::Texture) {
    checker.report(diag::kWrongStateValue, value.range, state.name.name, "a texture");
  }
}

Attribute checkGroupSize(Checker& checker, const syntax::Expr& kernel) {
  Attribute threads{checker.names.intern("numthreads")};
  for (const syntax::ExprId argument : checker.syntax()[kernel.arguments]) {
    const ExprId size = coerce(checker, checkExpression(checker, argument), kIntType, "the size of a group");
    threads.arguments.push_back(
        checker.constants.integer(integerConstant(checker, size, "the size of a group").value_or(1)));
  }
  if (threads.arguments.size() > kGroupDimensions) {
    checker.report(diag::kLimitExceeded, kernel.range, "the number of a group's dimensions", kGroupDimensions);
  }
  threads.arguments.resize(kGroupDimensions, checker.constants.integer(1));
  return threads;
}

void checkFunctionState(Checker& checker, Stage stage, const syntax::Declarator& state) {
  const syntax::Expr& source = checker.syntax()[state.initializer];
  const bool isName = source.kind == syntax::ExprKind::Name && !source.path.segments.empty();
  const DeclIds found = isName ? lookUp(checker, source.path).declarations : DeclIds();
  if (isName && found.empty()) {
    reportUndeclared(checker, diag::kUndeclaredFunction, joinedName(checker, source.path), source.path.range);
    return;
  }
  if (!isName || checker.declaration(found.front()).kind != DeclKind::Function) {
    checker.report(diag::kWrongStateValue, source.range, state.name.name, "the name of a function");
    return;
  }
  const Decl& function = checker.declaration(found.front());
  checker.referTo(function.id, checker.syntax().last(source.path).identifier.range);

  Annotations implied;
  const ConstantId kind = checker.constants.string(checker.names.intern(shaderKindOf(stage)));
  implied.attributes.push_back({checker.names.intern("shader"), {kind}});
  const bool hasOwnSize = checker.program.findAttribute(function.qualifiers.annotations, "numthreads") != nullptr;
  if (stage == Stage::Compute && (!source.arguments.empty() || !hasOwnSize)) {
    implied.attributes.push_back(checkGroupSize(checker, source));
  }
  const AnnotationsId attributes = checker.intern(std::move(implied));
  checker.addFact(
      {.subject = function.canonical(), .text = checker.names.intern(kPassFact), .value = attributes.index()},
      source.range);
}

void reportUnknownState(Checker& checker, StateOwner owner, const syntax::Identifier& name) {
  NearestWord nearest(checker.names[name.name]);
  for (const StateRow& row : stateRows()) {
    for (std::string_view names = row.owner == owner ? row.names : ""; !names.empty();) {
      nearest.consider(takeWord(names));
    }
  }
  checker.report(diag::kUnknownState, name.range, name.name, describeOwner(owner), nearest.suggestion());
}

/// Which of the states that an owner cannot do without were given.
struct GivenStates {
  bool hasTexture = false;
  Stages stages;
};

GivenStates checkStates(Checker& checker, StateOwner owner, const syntax::Decl& effect) {
  GivenStates given;
  for (const syntax::Declarator& state : checker.syntax()[effect.declarators]) {
    const StateRow* row = findStateRow(owner, checker.names[state.name.name]);
    if (row == nullptr) {
      reportUnknownState(checker, owner, state.name);
    } else if (!state.initializer) {
      continue;
    } else if (row->value == StateValue::Constant) {
      checkConstantState(checker, *row, state);
    } else if (row->value == StateValue::Texture) {
      given.hasTexture = true;
      checkTextureState(checker, state);
    } else {
      given.stages.set(row->stage);
      checkFunctionState(checker, row->stage, state);
    }
  }
  return given;
}

void checkPass(Checker& checker, const syntax::Decl& pass) {
  const ScopedValue quiet(checker.builder.isQuiet, checker.builder.isQuiet || pass.isMalformed);
  checkAnnotations(checker, pass);
  const std::size_t errorsBefore = checker.builder.errorCount();
  const Stages stages = checkStates(checker, StateOwner::Pass, pass).stages;
  if (!stages.hasAny({Stage::Vertex, Stage::Compute}) && checker.builder.errorCount() == errorsBefore) {
    checker.report(diag::kMissingState, pass.keyword.range, "a pass", "a 'VertexShader' or a 'ComputeShader'");
  }
}

}  // namespace

void checkVariableEffect(Checker& checker, const syntax::Declarator& declarator, TypeId type) {
  const syntax::Decl none;
  const syntax::Decl& effect = declarator.effect ? checker.syntax()[declarator.effect] : none;
  checkAnnotations(checker, effect);
  const std::optional<StateOwner> owner = ownerOf(checker.types[checker.types.innermost(type)]);
  if (!owner) {
    if (effect.isDefinition && type != kErrorType) {
      checker.report(diag::kMisplacedStates, declarator.name.range);
    }
    return;
  }
  const std::size_t errorsBefore = checker.builder.errorCount();
  const bool hasTexture = checkStates(checker, *owner, effect).hasTexture;
  if (*owner != StateOwner::Texture && !hasTexture && checker.builder.errorCount() == errorsBefore) {
    checker.report(diag::kMissingState, declarator.name.range, describeOwner(*owner), "a 'Texture'");
  }
}

void checkTechnique(Checker& checker, const syntax::Decl& source) {
  const ScopedValue quiet(checker.builder.isQuiet, checker.builder.isQuiet || source.isMalformed);
  // It is bound to no name, since a function often has the same one. Editors list it as a scope.
  if (source.name.name) {
    checker.declare({.kind = DeclKind::Namespace,
                     .name = source.name.name,
                     .parent = checker.context.scope,
                     .type = kVoidType,
                     .nameRange = source.name.range,
                     .range = source.range},
                    fingerprintOf(kPassFact));
  }
  checkAnnotations(checker, source);
  for (const syntax::DeclId id : checker.syntax()[source.members]) {
    if (checker.syntax()[id].kind == syntax::DeclKind::Effect) {
      checkPass(checker, checker.syntax()[id]);
    }
  }
}

void lookPastLocal(Checker& checker, CallSite& call) {
  const ScopedValue withoutLocals(checker.context.firstLocalName, checker.scopes.bindingCount());
  DeclIds outer = lookUp(checker, call.name).declarations;
  if (!outer.empty() || checker.builtins.exists(call.name)) {
    call.local = {};
    call.declarations = std::move(outer);
  }
}

ExprId lengthenForAssignment(Checker& checker, ExprId value, TypeId target) {
  const Type& given = checker.typeOf(value);
  const Type& wanted = checker.types[target];
  if (!given.isVector() || !wanted.isVector() || given.count == 1 || given.count >= wanted.count) {
    return value;
  }
  checker.report(diag::kLengthenedVector, checker.rangeOf(value), checker.typeIdOf(value), target);
  Swizzle swizzle;
  for (std::uint32_t index = 0; index < wanted.count; ++index) {
    swizzle.push(std::min(index, given.count - 1));
  }
  return buildSwizzle(checker, value, swizzle, checker.rangeOf(value));
}

ExprId fitConditionToBranches(Checker& checker, ExprId condition, TypeId branches) {
  const Type& given = checker.typeOf(condition);
  const Type& wanted = checker.types[branches];
  const bool isLonger =
      given.isVector() && (wanted.isScalar() || wanted.isVector()) && given.componentCount > wanted.componentCount;
  return isLonger ? convertImplicitly(checker, condition, checker.types.withScalar(branches, given.scalar)) : condition;
}

void linkPasses(UnitContext& unit) {
  const Name text = unit.program.names.intern(kPassFact);
  for (const UnitContext::PlacedFact& placed : unit.factsIn({})) {
    if (placed.fact->text == text) {
      unit.linkage.passAttributes.try_emplace(placed.fact->subject, AnnotationsId(placed.fact->value));
    }
  }
}

}  // namespace shaderd::hlsl
