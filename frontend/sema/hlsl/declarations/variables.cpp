#include "frontend/sema/hlsl/declarations/variables.h"

#include <algorithm>

#include <functional>
#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/diagnostics/codes/hlsl_library.h"
#include "frontend/diagnostics/codes/hlsl_validation.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/hlsl/declarations/declarations.h"
#include "frontend/sema/hlsl/declarations/deduced_types.h"
#include "frontend/sema/hlsl/declarations/matrix_order.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/effects/effects.h"
#include "frontend/sema/hlsl/expressions/casts.h"
#include "frontend/sema/hlsl/expressions/initializers.h"
#include "frontend/sema/hlsl/library/confined_types.h"
#include "frontend/sema/hlsl/rules.h"
#include "frontend/sema/hlsl/validation/root_signature.h"

namespace shaderd::hlsl {
namespace {

/// What an initializer, or the lack of one, makes of a variable.
struct Initialization {
  TypeId type;
  ExprId value;
  ConstantId constant;
};

ExprId zeroOf(Checker& checker, TypeId type, SourceRange range) {
  const ExprId zero = checker.literal(checker.constants.integer(0), {range.end, range.end});
  checker.edit(zero).flags.set(ExprFlag::Implicit);
  return buildConversion(checker, zero, type);
}

/// `checked` is the initializer, if that has been checked.
Initialization initialize(Checker& checker, const syntax::Declarator& declarator, TypeId type,
                          const Qualifiers& qualifiers, ExprId checked) {
  const bool isConstant = qualifiers.has(Qualifier::Const);
  if (!declarator.initializer) {
    const bool startsAtZero = qualifiers.storage == Storage::Private && checker.types[type].componentCount > 0 &&
                              type != kErrorType && holdsOnlyNumbers(checker.types, type);
    return {type, startsAtZero ? zeroOf(checker, type, declarator.name.range) : ExprId()};
  }
  const ExprId value = checked ? coerce(checker, checked, type, "initialization")
                               : checkInitializer(checker, declarator.initializer, type);
  if (checker.isError(value)) {
    // Whatever needed the value or the length would only be wrong in turn.
    return {isConstant || checker.types[type].isUnsizedArray() ? kErrorType : type};
  }
  // A new ray query is all that a variable of that type holds anyway.
  if (checker[value].kind == ExprKind::Construct && checker.typeOf(value).object == ObjectKind::RayQuery) {
    return {type};
  }
  return {checker.typeIdOf(value), value, isConstant ? checker[value].constant : ConstantId()};
}

TypeId requireLength(Checker& checker, TypeId type, const syntax::Identifier& name) {
  if (!checker.types[type].isUnsizedArray()) {
    return type;
  }
  checker.report(diag::kHlslUnsizedArray, name.range, name.name);
  return kErrorType;
}

bool isIgnoredEffectObject(Checker& checker, TypeId type, const syntax::Identifier& name) {
  if (!isEffectObject(checker, checker.types.innermost(type))) {
    return false;
  }
  checker.report(diag::kHlslEffectSyntax, name.range, "'" + checker.names[name.name] + "'");
  return true;
}

void makeSpecializable(Checker& checker, Decl& variable, int specializationId) {
  const Expr value = checker[variable.initializer];
  if (!value.constant || checker.constants.isSpecialized(value.constant)) {
    checker.report(diag::kNotConstant, value.range, "a specialization constant's default");
    return;
  }
  const std::vector<Component> defaults = checker.constants[value.constant].components;
  variable.constant = checker.constants.intern(
      variable.type, defaults, {.detail = static_cast<std::uint32_t>(specializationId), .declaration = variable.id});
}

/// The member or namespace variable that a qualified declarator defines, or no id, which is reported.
DeclId findDefinedVariable(Checker& checker, DeclId parent, const syntax::Identifier& name, TypeId type) {
  const DeclIds earlier = declaredIn(checker, parent, name.name);
  if (earlier.empty() || checker.declaration(earlier.front()).kind != DeclKind::Variable) {
    checker.report(diag::kHlslUndeclaredMember, name.range, name.name,
                   parent ? checker.declaration(parent).name : Name());
    return {};
  }
  const Decl& declared = checker.declaration(earlier.front());
  const bool isOpen = checker.types[declared.type].isUnsizedArray() || checker.types[type].isUnsizedArray();
  if (declared.type != type && !isOpen && type != kErrorType && declared.type != kErrorType) {
    checker.report(diag::kHlslConflictingType, name.range, name.name, declared.type, type);
  }
  return declared.id;
}

bool isCompileTimeType(Checker& checker, TypeId type) {
  return type == kStringType || isStateSubobject(checker, type);
}

/// A global is set by the host, unless it is static, shared or known at compile time.
Qualifiers qualifyGlobal(Checker& checker, const Declared& declared, Qualifiers qualifiers) {
  if (isCompileTimeType(checker, declared.type)) {
    qualifiers.flags |= {Qualifier::Const, Qualifier::Static};
  }
  if (qualifiers.storage == Storage::None) {
    qualifiers.storage = qualifiers.has(Qualifier::Static) ? Storage::Private : Storage::Uniform;
  }
  qualifiers.flags.clear(Qualifier::Uniform);
  resolveMatrixOrder(checker, declared.type, qualifiers);
  applyInterface(checker, declared, qualifiers);
  if (checker.annotationsOf(qualifiers).specializationId) {
    qualifiers.storage = Storage::Private;
    qualifiers.flags.set(Qualifier::Const);
  }
  return qualifiers;
}

/// The text that a `GlobalRootSignature` or a `LocalRootSignature` starts with.
void checkRootSubobject(Checker& checker, ExprId value) {
  const Type& type = checker.typeOf(value);
  if (checker[value].kind != ExprKind::Construct || !type.isStruct() || type.declaration ||
      !checker.names[type.name].ends_with("RootSignature") || checker.options().targetsSpirv()) {
    return;
  }
  const Expr text = checker[checker.body().operand(value)];
  if (text.constant && text.type == kStringType) {
    const Name spelling = checker.constants[text.constant].components.front().asString();
    if (const std::string fault = readRootSignature(checker.names[spelling]).fault; !fault.empty()) {
      checker.report(diag::kInvalidRootSignature, text.range, fault);
    }
  }
}

void initializeGlobal(Checker& checker, Decl& variable, const syntax::Declarator& declarator, ExprId value) {
  const Storage storage = variable.qualifiers.storage;
  if (storage != Storage::Private) {
    variable.type = checkIgnoredInitializer(checker, declarator, variable.type);
    const bool mayBeUnbounded = storage == Storage::Uniform && checker.types[variable.type].holdsObject;
    const bool isExternal = storage == Storage::Input || storage == Storage::Output || storage == Storage::Other;
    if (!mayBeUnbounded && !isExternal) {
      variable.type = requireLength(checker, variable.type, declarator.name);
    }
    return;
  }
  const Initialization initialization = initialize(checker, declarator, variable.type, variable.qualifiers, value);
  const bool isMember = variable.parent && checker.declaration(variable.parent).kind == DeclKind::Type;
  variable.type = isMember ? initialization.type : requireLength(checker, initialization.type, declarator.name);
  variable.initializer = initialization.value;
  variable.constant = initialization.constant;
  variable.body = &checker.body();
  if (initialization.value) {
    checkRootSubobject(checker, initialization.value);
  }
  const std::optional<int> specializationId = checker.annotationsOf(variable.qualifiers).specializationId;
  if (specializationId && !declarator.initializer) {
    checker.report(diag::kHlslMissingInitializer, declarator.name.range, variable.name);
  } else if (specializationId && initialization.value) {
    makeSpecializable(checker, variable, *specializationId);
  }
}

/// For a variable outside any buffer, where SPIR-V's `bool` has no bits.
void warnOfBoolBitFields(Checker& checker, TypeId type, SourceRange range) {
  const auto isBoolBitField = [](const Field& field) { return field.bitWidth != 0 && field.type == kBoolType; };
  if (checker.options().targetsSpirv() && !checker.types[type].isNumeric() &&
      checker.types.contains(type,
                             [&](const Type& part) { return std::ranges::any_of(part.fields, isBoolBitField); })) {
    checker.report(diag::kRefusedByDxc, range,
                   "a bit-field of type 'bool' outside a buffer when it compiles for Vulkan");
  }
}

/// Whether a declaration is the first clause of a `for`.
bool declaresLoopVariable(const syntax::Tree& tree, SourceRange nameRange) {
  return std::ranges::any_of(tree.all<syntax::Stmt>(), [&](const syntax::Stmt& statement) {
    return statement.kind == syntax::StmtKind::For && statement.otherwise &&
           tree[statement.otherwise].range.contains(nameRange);
  });
}

/// A loop's variable outlives it before HLSL 2021, and may then clash without harm.
bool redeclaresLoopVariable(Checker& checker, const syntax::Identifier& name) {
  const LocalSymbol* earlier = hasYear(checker, 2021) ? nullptr : checker.scopes.findInInnermost(name.name);
  if (earlier == nullptr || !earlier->local) {
    return false;
  }
  if (declaresLoopVariable(checker.syntax(), checker.body()[earlier->local].nameRange)) {
    return true;
  }
  if (checker.context.isInLoopInitialization) {
    checker.report(diag::kHlslLoopVariableRedeclared, name.range, name.name);
  }
  return checker.context.isInLoopInitialization;
}

LocalId checkLocalVariable(Checker& checker, const syntax::Decl& source, const syntax::Declarator& declarator,
                           const VariableHead& head) {
  const syntax::Identifier& name = declarator.name;
  const TypeId type = checkStorable(checker, head.type, name);
  Qualifiers qualifiers = head.qualifiers;
  qualifiers.storage = qualifiers.has(Qualifier::Static) ? Storage::Private : Storage::None;
  resolveMatrixOrder(checker, type, qualifiers);
  applyInterface(checker, {Subject::Local, name, type, source.attributes, declarator.bindings}, qualifiers);
  // In an effect, a variable is not yet in scope in its own initializer.
  const auto early = hasEffects(checker.options())
                         ? std::optional(initialize(checker, declarator, type, qualifiers, head.value))
                         : std::nullopt;
  warnOfBoolBitFields(checker, type, name.range);
  const LocalId id =
      declareLocal(checker, {.name = name.name, .type = type, .qualifiers = qualifiers, .nameRange = name.range},
                   name.name && redeclaresLoopVariable(checker, name));
  const Initialization initialization = early ? *early : initialize(checker, declarator, type, qualifiers, head.value);
  if (!initialization.value && !declarator.initializer && qualifiers.has(Qualifier::Const) &&
      checker.types[type].isNumeric()) {
    checker.report(diag::kHlslUnsetConstant, name.range, name.name);
  }
  Local& local = checker.body().locals[id];
  local.type = requireLength(checker, initialization.type, name);
  local.initializer = initialization.value;
  local.constant = initialization.constant;
  return id;
}

}  // namespace

void checkGlobalVariables(Checker& checker, const syntax::Decl& source) {
  const auto quiet = quietIfMalformed(checker, source);
  const VariableHeads heads(checker, source.type, Subject::Global);
  for (const syntax::Declarator& declarator : checker.syntax()[source.declarators]) {
    if (const std::optional<DeclId> parent = parentFor(checker, declarator.path)) {
      const ScopedValue scope(checker.context.scope, *parent);
      const VariableHead head = heads.of(declarator);
      checkGlobalVariable(checker, source, declarator, head.type, head.qualifiers, head.value);
    }
  }
}

DeclId checkGlobalVariable(Checker& checker, const syntax::Decl& source, const syntax::Declarator& declarator,
                           TypeId type, Qualifiers qualifiers, ExprId value) {
  const syntax::Identifier& name = declarator.name;
  if (!name.name || isIgnoredEffectObject(checker, type, name)) {
    return {};
  }
  DeclId first;
  if (declarator.path.segments.count > 1) {
    const DeclId declared = findDefinedVariable(checker, checker.context.scope, name, type);
    if (!declared || (checker.declaration(declared).constant && !declarator.initializer)) {
      return {};
    }
    if (const Decl& earlier = checker.declaration(declared);
        !checker.context.origin && !source.isTemplate && earlier.first) {
      checker.report(diag::kHlslRepeatedValue, name.range, name.name)
          .note(diag::kPreviousDeclaration, Site::nameOf(declared), checker.names[name.name]);
    }
    first = checker.declaration(declared).canonical();
    qualifiers.flags |= checker.declaration(declared).qualifiers.flags;
    type = checker.types[type].isUnsizedArray() ? checker.declaration(declared).type : type;
  }
  if (!isCompileTimeType(checker, type)) {
    type = checkStorable(checker, type, name);
  } else if (!declarator.initializer) {
    checker.report(diag::kHlslMissingInitializer, name.range, name.name);
  }
  qualifiers =
      qualifyGlobal(checker, {Subject::Global, name, type, source.attributes, declarator.bindings}, qualifiers);
  if (qualifiers.storage == Storage::Uniform) {
    warnOfUnportableResources(checker, type, name.range, false);
    checkHostCanSet(checker, type, qualifiers, name);
  } else if (qualifiers.storage == Storage::Private) {
    warnOfBoolBitFields(checker, type, name.range);
  } else if (qualifiers.storage == Storage::Workgroup && holdsHitObject(checker.types, type)) {
    checker.report(diag::kConfinedType, name.range, "groupshared memory", kHitObjectDescription);
  }
  if (hasEffects(checker.options())) {
    checkVariableEffect(checker, declarator, type);
  }
  Decl declaration{.name = name.name,
                   .parent = checker.context.scope,
                   .type = type,
                   .qualifiers = qualifiers,
                   .first = first,
                   .nameRange = name.range,
                   .range = source.range};
  // A variable template's name stays the template's.
  const bool isInstance = source.isTemplate && !first;
  declaration.flags.set(DeclFlag::Instance, isInstance);
  Decl& variable = isInstance ? checker.declare(std::move(declaration)) : declareNamed(checker, std::move(declaration));
  initializeGlobal(checker, variable, declarator, value);
  return variable.id;
}

void checkLocalVariables(Checker& checker, const syntax::Decl& source, StmtIds& statements) {
  const auto quiet = quietIfMalformed(checker, source);
  const VariableHeads heads(checker, source.type, Subject::Local);
  for (const syntax::Declarator& declarator : checker.syntax()[source.declarators]) {
    const VariableHead head = heads.of(declarator);
    if (!isIgnoredEffectObject(checker, head.type, declarator.name)) {
      const LocalId local = checkLocalVariable(checker, source, declarator, head);
      statements.push_back(
          checker.addStatement({.kind = StmtKind::Declare, .range = declarator.range, .local = local}));
    }
  }
}

void warnOfUnportableResources(Checker& checker, TypeId id, SourceRange range, bool isInBuffer) {
  const TypeTable& types = checker.types;
  if (!types[id].holdsObject) {
    return;
  }
  if (!checker.options().targetsSpirv()) {
    const Type& view = types[types.innermost(id)];
    if ((view.object == ObjectKind::ConstantBuffer || view.object == ObjectKind::TextureBuffer) &&
        types[id].isArray() && types[view.element].holdsObject) {
      checker.report(diag::kRefusedByDxc, range,
                     "resources in the elements of an array of constant or texture buffers");
    }
    return;
  }
  const auto isResource = [](const Type& part) {
    return part.isObject() && part.object != ObjectKind::Pointer && part.object != ObjectKind::Opaque;
  };
  const auto isBuffer = [](const Type& part) {
    return part.object == ObjectKind::StructuredBuffer || part.object == ObjectKind::ByteAddressBuffer ||
           part.object == ObjectKind::ConstantBuffer || part.object == ObjectKind::TextureBuffer;
  };
  const Type& element = types[types.innermost(id)];
  if (element.isStruct() && types.contains(id, isResource) &&
      (isInBuffer || types.contains(id, std::mem_fn(&Type::isNumeric)))) {
    checker.report(diag::kRefusedByDxc, range,
                   isInBuffer ? "resources in a struct in a constant buffer when it compiles for Vulkan"
                              : "a global struct of both resources and numbers when it compiles for Vulkan");
  } else if (element.isStruct() && types.contains(id, isBuffer)) {
    checker.report(diag::kRefusedByDxc, range, "a global struct that holds a buffer when it compiles for Vulkan");
  } else if (isResource(element) && types[id].isArray() && types[types[id].element].isArray()) {
    checker.report(diag::kRefusedByDxc, range,
                   "an array of resources with several dimensions when it compiles for Vulkan");
  }
}

void checkHostCanSet(Checker& checker, TypeId type, const Qualifiers& qualifiers, const syntax::Identifier& name) {
  const TypeTable& types = checker.types;
  const auto storesIntegerColumns = [&types](const Field& field) {
    const Type& matrix = types[types.innermost(field.type)];
    return matrix.isMatrix() && !isFloat(matrix.scalar) && matrix.count > 1 && types[matrix.element].count > 1 &&
           field.qualifiers.has(Qualifier::RowMajor);
  };
  const Type& holder = types[types.innermost(type)];
  const bool isBuffer = holder.object == ObjectKind::StructuredBuffer || holder.object == ObjectKind::ConstantBuffer;
  if (checker.options().targetsSpirv() && (storesIntegerColumns({.type = type, .qualifiers = qualifiers}) ||
                                           types.contains(isBuffer ? holder.element : type, [&](const Type& part) {
                                             return std::ranges::any_of(part.fields, storesIntegerColumns);
                                           }))) {
    checker.report(diag::kRefusedByDxc, name.range,
                   "a 'column_major' matrix of integers or 'bool's in a buffer when it compiles for Vulkan");
  }
  if (const std::string_view part = findConfinedPart(checker.types, type); !part.empty()) {
    checker.report(diag::kConfinedType, name.range, "a constant buffer", part);
  }
}

TypeId checkStorable(Checker& checker, TypeId type, const syntax::Identifier& name) {
  if (checker.types.innermost(type) == kStringType) {
    checker.report(diag::kHlslMisplacedString, name.range);
    return kErrorType;
  }
  return requireComplete(checker, type, name) ? type : kErrorType;
}

TypeId checkIgnoredInitializer(Checker& checker, const syntax::Declarator& declarator, TypeId type) {
  if (!declarator.initializer) {
    return type;
  }
  const ExprId value = checkInitializer(checker, declarator.initializer, type);
  if (checker.isError(value)) {
    return checker.types[type].isUnsizedArray() ? kErrorType : type;
  }
  // An effect's host takes it as the default.
  if (!hasEffects(checker.options())) {
    checker.report(diag::kHlslIgnoredInitializer, checker.rangeOf(value), declarator.name.name);
  }
  return checker.typeIdOf(value);
}

}  // namespace shaderd::hlsl
