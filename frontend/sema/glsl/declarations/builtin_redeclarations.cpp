// Redeclarations of the built-in variables and blocks.
#include <algorithm>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/glsl/declarations/blocks.h"
#include "frontend/sema/glsl/declarations/builtin_values.h"
#include "frontend/sema/glsl/declarations/initializers.h"
#include "frontend/sema/glsl/declarations/redeclarations.h"
#include "frontend/sema/glsl/declarations/structs.h"
#include "frontend/sema/glsl/declarations/types.h"
#include "frontend/sema/glsl/facts.h"
#include "frontend/sema/glsl/interface/arrayed.h"
#include "frontend/sema/glsl/interface/feedback.h"
#include "frontend/sema/glsl/interface/stage_layout.h"
#include "frontend/sema/glsl/interface/varyings.h"
#include "frontend/sema/glsl/tables/features.h"

namespace shaderd::glsl {
namespace {

/// What a redeclaration of a built-in variable may add.
enum class Change : std::uint8_t { Size, Interpolation, Coordinates, Depth, Stencil, Decoration, Capture, Constant };

struct Redeclarable {
  std::string_view name;
  Flags<Change> changes;
};

constexpr Redeclarable kRedeclarables[] = {
    {"gl_Position", {Change::Capture}},
    {"gl_PointSize", {Change::Capture}},
    {"gl_ClipVertex", {Change::Capture}},
    {"gl_FogFragCoord", {Change::Capture}},
    {"gl_ClipDistance", {Change::Size, Change::Capture}},
    {"gl_CullDistance", {Change::Size, Change::Capture}},
    {"gl_TexCoord", {Change::Size, Change::Interpolation}},
    {"gl_FrontColor", {Change::Interpolation}},
    {"gl_BackColor", {Change::Interpolation}},
    {"gl_FrontSecondaryColor", {Change::Interpolation}},
    {"gl_BackSecondaryColor", {Change::Interpolation}},
    {"gl_Color", {Change::Interpolation}},
    {"gl_SecondaryColor", {Change::Interpolation}},
    {"gl_FragCoord", {Change::Coordinates}},
    {"gl_FragDepth", {Change::Depth}},
    {"gl_FragDepthEXT", {Change::Depth}},
    {"gl_FragStencilRefARB", {Change::Stencil}},
    {"gl_SampleMask", {Change::Size, Change::Decoration}},
    {"gl_SampleMaskIn", {Change::Size}},
    {"gl_Layer", {Change::Decoration}},
    {"gl_ViewportMask", {Change::Size}},
    {"gl_LastFragData", {}},
    {"gl_PrimitiveIndicesNV", {Change::Size}},
    {"gl_PrimitivePointIndicesEXT", {Change::Size}},
    {"gl_PrimitiveLineIndicesEXT", {Change::Size}},
    {"gl_PrimitiveTriangleIndicesEXT", {Change::Size}},
    {"gl_EnableOpacityMicromapEXT", {Change::Constant}},
};

constexpr QualifierFlags kInterpolationFlags{Qualifier::Flat, Qualifier::Smooth, Qualifier::NoPerspective,
                                             Qualifier::Centroid, Qualifier::Sample};

std::optional<Change> changeBy(LayoutRole role) {
  switch (role) {
    case LayoutRole::CoordinateMode:
      return Change::Coordinates;
    case LayoutRole::DepthMode:
      return Change::Depth;
    case LayoutRole::StencilMode:
      return Change::Stencil;
    case LayoutRole::Decoration:
      return Change::Decoration;
    case LayoutRole::XfbBuffer:
    case LayoutRole::XfbOffset:
    case LayoutRole::XfbStride:
    case LayoutRole::Stream:
      return Change::Capture;
    default:
      return std::nullopt;
  }
}

/// The type of a built-in after its redeclaration, which may size it and nothing more.
TypeId mergeTypes(Checker& checker, TypeId builtin, const Entity& entity) {
  const Type& earlier = checker.types[builtin];
  const Type& later = checker.types[entity.type];
  if (builtin == entity.type || later.isError()) {
    return builtin;
  }
  if (entity.qualifiers.has(Qualifier::PerView) && later.isArray() &&
      checker.types.innermost(builtin) == checker.types.innermost(entity.type)) {
    Entity sized = entity;
    sizePerViewDimension(checker, sized);
    return sized.type;
  }
  if (!earlier.isUnsizedArray() || !later.isArray() || earlier.element != later.element) {
    checker.report(diag::kGlslInvalidRedeclaration, entity.name.range, entity.name.name, "type");
    return builtin;
  }
  checkBuiltinArrayLength(checker, entity.name.name, later.count, entity.name.range);
  return entity.type;
}

/// Adds what was written to a built-in's qualifiers.
Qualifiers mergeQualifiers(Checker& checker, Qualifiers builtin, const WrittenQualifiers& written) {
  Annotations annotations = written.annotations;
  annotations.builtIn = checker.annotationsOf(builtin).builtIn;
  builtin.flags |= written.flags;
  builtin.annotations = checker.intern(std::move(annotations));
  return builtin;
}

void checkChanges(Checker& checker, const Entity& variable, Flags<Change> allowed) {
  const WrittenQualifiers& written = variable.qualifiers;
  const std::string site = "'" + checker.names[variable.name.name] + "'";
  for (const WrittenKeyword& keyword : written.keywords) {
    const bool interpolates = keyword.keyword->flags.hasAny(kInterpolationFlags);
    if ((interpolates && !allowed.has(Change::Interpolation)) || keyword.keyword->kind == KeywordKind::Memory) {
      refuse(checker, &keyword, site);
    }
  }
  for (const LayoutEntry& entry : written.layout) {
    const std::optional<Change> change = changeBy(entry.row->role);
    if (!change || !allowed.has(*change)) {
      refuse(checker, &entry, site);
    } else if (*change == Change::Coordinates || *change == Change::Depth || *change == Change::Stencil) {
      declareMode(checker, entry);
    }
  }
}

/// All redeclarations of `gl_FragCoord` must agree.
void checkCoordinateConvention(Checker& checker, const Entity& variable) {
  const bool isAtTop = std::ranges::any_of(
      variable.qualifiers.layout, [](const LayoutEntry& entry) { return entry.row->spirv == "OriginUpperLeft"; });
  const bool isWhole = std::ranges::any_of(
      variable.qualifiers.layout, [](const LayoutEntry& entry) { return entry.row->spirv == "PixelCenterInteger"; });
  const Fingerprint convention = fingerprintOf(isAtTop, isWhole);
  if (checker.builder.state("coordinate convention").value_or(convention) != convention) {
    checker.report(diag::kGlslLayoutConflict, variable.name.range, variable.name.name, "its convention");
  }
  checker.builder.setState(convention, "coordinate convention");
}

void redeclareConstant(Checker& checker, Decl builtin, const syntax::Identifier& name, ConstantId value) {
  builtin.constant = value;
  // The only truth value among them switches a mode.
  if (redeclare(checker, std::move(builtin), name, name.range).type != kBoolType) {
    return;
  }
  checker.builder.item().moduleAnnotations.push_back({.kind = SpirvAnnotation::Kind::ExecutionMode,
                                                      .name = checker.names.intern("OpacityMicromapIdKHR"),
                                                      .operands = {value},
                                                      .takesIds = true});
}

/// The latest declaration of a built-in variable.
Decl currentDeclaration(Checker& checker, const BuiltinVariable& row) {
  const DeclIds found = declaredIn(checker, {}, checker.names.intern(row.name));
  return checker.declaration(found.empty() ? checker.builder.declareBuiltIn(describeBuiltinVariable(checker, row))
                                           : found.front());
}

/// The row of a member of a redeclared block, or null after a report.
const BuiltinVariable* findMemberRow(Checker& checker, const BuiltinBlock& block, const Entity& member) {
  const auto row = std::ranges::find(block.members, checker.names[member.name.name], &BuiltinVariable::name);
  if (row == block.members.end()) {
    checker.report(diag::kNoSuchMember, member.name.range, member.name.name, block.name, "");
    return nullptr;
  }
  // A member from an extension needs that only when it is used.
  if (row->availability.desktop != 0) {
    checker.require(inAnyStage(row->availability), member.name.range, member.name.name);
  }
  for (const LayoutEntry& entry : member.qualifiers.layout) {
    if (const std::optional<Change> change = changeBy(entry.row->role);
        change != Change::Capture && change != Change::Decoration) {
      refuse(checker, &entry, "a built-in member");
    }
  }
  refuse(checker, member.qualifiers.find(KeywordKind::Memory), "a built-in member");
  refuse(checker, member.qualifiers.find(Qualifier::Patch), "a built-in member");
  return &*row;
}

/// Without an instance name, the members are the variables themselves.
void redeclareLooseMembers(Checker& checker, const BuiltinBlock& builtin, std::span<const Entity> members) {
  for (const Entity& member : members) {
    if (const BuiltinVariable* row = findMemberRow(checker, builtin, member)) {
      Decl changed = currentDeclaration(checker, *row);
      changed.type = mergeTypes(checker, changed.type, member);
      changed.qualifiers = mergeQualifiers(checker, changed.qualifiers, member.qualifiers);
      redeclare(checker, std::move(changed), member.name, member.range);
    }
  }
}

TypeId redeclaredBlockType(Checker& checker, const BuiltinBlock& builtin, Storage storage,
                           std::span<const Entity> members) {
  Type type{.kind = TypeKind::Struct, .flags = {TypeFlag::Block}, .name = checker.names.intern(builtin.name)};
  for (const Entity& member : members) {
    if (const BuiltinVariable* row = findMemberRow(checker, builtin, member)) {
      Field field = describeBuiltinMember(checker, *row, storage);
      field.type = mergeTypes(checker, field.type, member);
      field.qualifiers = mergeQualifiers(checker, field.qualifiers, member.qualifiers);
      checker.referTo(field.declaration, member.name.range);
      type.fields.push_back(field);
    }
  }
  return checker.types.intern(std::move(type));
}

void redeclareBlockArray(Checker& checker, const BuiltinBlock& builtin, const Entity& block, const syntax::Decl& source,
                         std::span<const Entity> members) {
  const syntax::Declarator& declarator = checker.syntax()[source.declarators].front();
  const BuiltinVariable* row = chooseBuiltinVariable(checker, checker.names[declarator.name.name]);
  if (row == nullptr || !checker.has(row->availability) ||
      row->declaration.find(builtin.name) == std::string_view::npos) {
    checker.report(diag::kGlslInvalidRedeclaration, block.name.range, builtin.name, "instance name");
    return;
  }
  Decl changed = currentDeclaration(checker, *row);
  if (changed.qualifiers.storage != block.qualifiers.storage) {
    checker.report(diag::kGlslInvalidRedeclaration, declarator.name.range, row->name, "storage");
    return;
  }
  const TypeId blockType = redeclaredBlockType(checker, builtin, changed.qualifiers.storage, members);
  Entity instance = makeEntity(checker, block.qualifiers, blockType, declarator);
  instance.qualifiers.flags |= changed.qualifiers.flags;
  if (!checker.types[instance.type].isArray()) {
    instance.type = checker.types.array(blockType, 0);
    checker.report(diag::kGlslInvalidRedeclaration, declarator.name.range, row->name, "being an array");
  }
  sizeArrayed(checker, instance);
  changed.type = instance.type;
  changed.qualifiers = mergeQualifiers(checker, changed.qualifiers, instance.qualifiers);
  recordFact(checker, fact::kRedeclaration, changed.canonical(), block.name.range);
  redeclare(checker, std::move(changed), declarator.name, source.range);
}

/// A `passthrough` block needs no instance name, but it is `gl_in` all the same.
void redeclarePassthrough(Checker& checker, const BuiltinBlock& builtin, const Entity& block,
                          std::span<const Entity> members) {
  Decl changed = currentDeclaration(checker, *chooseBuiltinVariable(checker, "gl_in"));
  changed.type = checker.types.array(redeclaredBlockType(checker, builtin, Storage::Input, members), 0);
  changed.qualifiers = mergeQualifiers(checker, changed.qualifiers, block.qualifiers);
  redeclare(checker, std::move(changed), block.name, block.range);
}

}  // namespace

bool redeclareBuiltinVariable(Checker& checker, Entity& variable, syntax::ExprId initializer) {
  const std::string& name = checker.names[variable.name.name];
  const auto redeclarable = std::ranges::find(kRedeclarables, name, &Redeclarable::name);
  const BuiltinVariable* row = chooseBuiltinVariable(checker, name);
  if (redeclarable == std::end(kRedeclarables) || !checker.has(row->availability)) {
    return false;
  }
  const Flags<Change> allowed = redeclarable->changes;
  Decl changed = currentDeclaration(checker, *row);
  const SourceRange range = variable.name.range;
  checkChanges(checker, variable, allowed);
  if (allowed.has(Change::Constant) && initializer && variable.qualifiers.has(Qualifier::Const)) {
    if (const ConstantId value = checker[checkInitializer(checker, initializer, changed.type)].constant) {
      redeclareConstant(checker, std::move(changed), variable.name, value);
    }
    return true;
  }
  if (initializer) {
    checker.report(diag::kGlslUnexpectedInitializer, range, "a built-in variable");
  }
  if (!allowed.has(Change::Size) && name != "gl_LastFragData") {
    checker.require(since(130, 320,
                          "GL_ARB_fragment_coord_conventions GL_ARB_conservative_depth GL_AMD_conservative_depth "
                          "GL_EXT_conservative_depth GL_EXT_shader_io_blocks GL_OES_shader_io_blocks"),
                    range, "redeclaring '" + name + "'");
  }
  const bool keepsStorage = variable.qualifiers.storage == changed.qualifiers.storage;
  if (!keepsStorage && checker.stage() != Stage::Any && name != "gl_LastFragData") {
    checker.report(diag::kGlslInvalidRedeclaration, range, name, "storage");
  }
  if (allowed == Flags<Change>{Change::Decoration} && variable.qualifiers.find(LayoutRole::Decoration) == nullptr) {
    checker.report(diag::kGlslMissingLayout, range, "a redeclaration of '" + name + "'", "viewport_relative");
  }
  if (allowed.has(Change::Coordinates)) {
    checkCoordinateConvention(checker, variable);
  }
  if (!changed.first && !allowed.has(Change::Size) && !allowed.has(Change::Interpolation)) {
    recordFact(checker, fact::kRedeclaration, changed.id, range);
  }
  checkInvariant(checker, variable.qualifiers.find(KeywordKind::Invariant), changed.qualifiers.storage);
  changed.type = mergeTypes(checker, changed.type, variable);
  if (const Arraying arraying = arrayingOf(checker, changed); arraying == Arraying::OutputPrimitives) {
    checkArrayedLength(checker, arraying, variable.name, checker.types[changed.type].count);
  }
  if (keepsStorage && allowed.has(Change::Capture)) {
    resolveFeedback(checker, variable, {});
  }
  changed.qualifiers = mergeQualifiers(checker, changed.qualifiers, variable.qualifiers);
  redeclare(checker, std::move(changed), variable.name, variable.range);
  return true;
}

bool specializeBuiltinConstant(Checker& checker, const syntax::Decl& source) {
  const syntax::Identifier& name = checker.syntax()[source.declarators].front().name;
  const bool isMicromapSwitch = checker.names[name.name] == "gl_EnableOpacityMicromapEXT";
  if (!isMicromapSwitch && findBuiltinConstant(checker.names[name.name]) == nullptr) {
    return false;
  }
  const Expr original = checker[findBuiltinValue(checker, name.name, name.range)];
  const WrittenQualifiers written = readQualifiers(checker, checker.syntax()[source.type], Position::Global);
  const LayoutEntry* id = written.find(LayoutRole::ConstantId);
  if (id == nullptr) {
    checker.report(diag::kGlslMissingLayout, name.range, "this redeclaration", "constant_id = ...");
  } else if (checker.types[original.type].isScalar()) {
    const std::vector<Component> defaults = checker.constants[original.constant].components;
    redeclareConstant(
        checker, checker.declaration(original.declaration()), name,
        checker.constants.intern(original.type, defaults, {.detail = static_cast<std::uint32_t>(id->value)}));
  } else if (!original.isError()) {
    refuse(checker, id, "anything but a scalar");
  }
  return true;
}

bool redeclareBuiltinBlock(Checker& checker, Entity& block, const syntax::Decl& source) {
  const BuiltinBlock* builtin = findBuiltinBlock(checker.names[block.name.name]);
  if (builtin == nullptr) {
    return false;
  }
  const SourceRange range = block.name.range;
  checker.require(since(410, 320, "GL_ARB_separate_shader_objects GL_EXT_shader_io_blocks GL_OES_shader_io_blocks"),
                  range, "redeclaring a built-in block");
  const Storage storage = block.qualifiers.storage;
  const Name instance = source.declarators.empty() ? Name() : checker.syntax()[source.declarators].front().name.name;
  if (checker.builder.state("redeclared block", storage, instance)) {
    checker.report(diag::kRedeclaration, range, block.name.name);
    return true;
  }
  refuse(checker, block.qualifiers.find(LayoutRole::Location), "a built-in block");
  std::vector<Entity> members = readMembers(checker, source, &block.qualifiers);
  resolveFeedback(checker, block, members);
  if (instance) {
    const std::size_t firstOnInstance = checker.builder.item().diagnostics.size();
    redeclareBlockArray(checker, *builtin, block, source, members);
    noteBlock(checker, block, firstOnInstance);
  } else if (block.qualifiers.find(LayoutRole::Decoration) != nullptr && storage == Storage::Input) {
    redeclarePassthrough(checker, *builtin, block, members);
  } else {
    const BuiltinVariable& first = builtin->members.front();
    const bool isLoose = !first.availability.stages.empty() && checker.has(only(first.availability.stages));
    if (!isLoose || describeBuiltinVariable(checker, first).qualifiers.storage != storage) {
      checker.report(diag::kGlslInvalidRedeclaration, range, block.name.name, "instance name or storage");
      return true;
    }
    for (const BuiltinVariable& row : builtin->members) {
      if (checker.has(row.availability)) {
        recordFact(checker, fact::kRedeclaration, currentDeclaration(checker, row).canonical(), range);
      }
    }
    redeclareLooseMembers(checker, *builtin, members);
  }
  checker.builder.setState(1, "redeclared block", storage, instance);
  return true;
}

}  // namespace shaderd::glsl
