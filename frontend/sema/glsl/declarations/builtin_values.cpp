#include "frontend/sema/glsl/declarations/builtin_values.h"

#include <algorithm>
#include <charconv>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/glsl/interface/stage_layout.h"
#include "frontend/sema/glsl/materials/materials.h"
#include "frontend/sema/glsl/qualifiers/precision.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/tables/limits.h"
#include "frontend/sema/glsl/vocabulary.h"
#include "frontend/support/words.h"

namespace shaderd::glsl {
namespace {

struct ArrayLimit {
  std::string_view name;
  int length;
};

constexpr ArrayLimit kArrayLimits[] = {
    {"gl_ClipDistance", limit::kClipDistances},
    {"gl_CullDistance", limit::kClipDistances},
    {"gl_TexCoord", limit::kTextureCoordinates},
    {"gl_SampleMask", 1},
    {"gl_SampleMaskIn", 1},
};

/// GL_ARB_compatibility brings back all that the core profile removed.
bool requireRow(Checker& checker, const Availability& availability, SourceRange range, Name name) {
  const bool isRestored = availability.removedFromDesktop != 0 && checker.isEnabled("GL_ARB_compatibility");
  return checker.require(isRestored ? removedIn(0, 0, availability) : availability, range, name);
}

bool isCoreMember(const BuiltinVariable& row) {
  return row.availability.desktop != 0 && !row.builtIn.empty();
}

TypeId builtinBlockType(Checker& checker, const BuiltinBlock& block, Storage storage) {
  Type type{.kind = TypeKind::Struct, .flags = {TypeFlag::Block}, .name = checker.names.intern(block.name)};
  for (const BuiltinVariable& member : block.members) {
    // The core members are always there, so that an `#extension` between two uses does not change the type.
    if (isCoreMember(member) || checker.has(inAnyStage(member.availability))) {
      type.fields.push_back(describeBuiltinMember(checker, member, storage));
    }
  }
  return checker.types.intern(std::move(type));
}

/// "vec4", "float[4][]", "gl_PerVertex[32]"
TypeId parseRowType(Checker& checker, std::string_view text, Storage storage) {
  const std::size_t bracket = text.find('[');
  const std::string_view name = text.substr(0, bracket);
  const BuiltinBlock* block = findBuiltinBlock(name);
  TypeId type = block != nullptr ? builtinBlockType(checker, *block, storage)
                                 : wordOf(checker, checker.names.intern(name)).type.type;
  while (text.size() > name.size()) {
    const std::size_t innermost = text.rfind('[');
    std::uint32_t count = 0;
    std::from_chars(text.data() + innermost + 1, text.data() + text.size(), count);
    type = checker.types.array(type, count);
    text = text.substr(0, innermost);
  }
  return type;
}

/// `storage` overrides the row's own, unless it is `None`.
Decl describeRow(Checker& checker, const BuiltinVariable& row, Storage storage) {
  Decl declaration{.name = checker.names.intern(row.name), .flags = {DeclFlag::BuiltIn}};
  Qualifiers& qualifiers = declaration.qualifiers;
  Precision precision = Precision::High;
  std::string_view text = row.declaration;
  while (text.find(' ') != std::string_view::npos) {
    const Keyword& keyword = *wordOf(checker, checker.names.intern(takeWord(text))).keyword;
    qualifiers.flags |= keyword.flags;
    if (keyword.kind == KeywordKind::Storage) {
      qualifiers.storage = storage == Storage::None ? keyword.storage : storage;
    } else if (keyword.kind == KeywordKind::Precision && checker.version().isEs()) {
      precision = keyword.precision;
    }
  }
  declaration.type = parseRowType(checker, text, qualifiers.storage);
  const Type& element = checker.types[checker.types.innermost(declaration.type)];
  if (element.isNumeric() && element.scalar != Scalar::Bool && honoursPrecision(checker)) {
    qualifiers.precision = precision;
  }
  if (element.isNumeric() && isInteger(element.scalar) && qualifiers.storage == Storage::Input &&
      checker.stage() == Stage::Fragment) {
    qualifiers.flags.set(Qualifier::Flat);
  }
  if (!row.builtIn.empty()) {
    qualifiers.annotations = checker.intern({.builtIn = checker.names.intern(row.builtIn)});
  } else if (row.name == "gl_FragColor" || row.name == "gl_FragData") {
    qualifiers.annotations = checker.intern({.location = 0});
  } else if (row.name.starts_with("gl_SecondaryFrag")) {
    qualifiers.annotations = checker.intern({.location = 0, .index = 1});
  }
  return declaration;
}

bool isRowOf(std::span<const BuiltinVariable> rows, const BuiltinVariable& row) {
  return std::ranges::any_of(rows, [&row](const BuiltinVariable& other) { return &other == &row; });
}

/// GLSL ES has the point size of geometry and tessellation shaders only by extensions.
void requirePointSize(Checker& checker, SourceRange range) {
  const Stage stage = checker.stage();
  if (stage == Stage::Geometry) {
    checker.require(since(110, 0, "GL_EXT_geometry_point_size GL_OES_geometry_point_size"), range, "'gl_PointSize'");
  } else if (kTessellation.has(stage)) {
    checker.require(since(110, 0, "GL_EXT_tessellation_point_size GL_OES_tessellation_point_size"), range,
                    "'gl_PointSize'");
  }
}

/// Of the three arrays of a mesh's indices, a shader has the one for its kind of primitive.
void requireMatchingPrimitive(Checker& checker, const Decl& indices, SourceRange range) {
  const std::uint32_t vertices = checker.types[checker.types.innermost(indices.type)].componentCount;
  if (outputPrimitiveVertices(checker).value_or(vertices) != vertices) {
    checker.report(diag::kGlslLayoutConflict, range, indices.name, "the output primitive");
  }
}

ExprId useConstant(Checker& checker, const BuiltinConstant& row, Name name, SourceRange range) {
  requireRow(checker, row.availability, range, name);
  const TypeId type = wordOf(checker, checker.names.intern(row.type)).type.type;
  std::vector<Component> components;
  for (std::uint32_t index = 0; index < checker.types[type].componentCount; ++index) {
    components.push_back(Component::ofInteger(valueOf(row, index, checker.options().glsl)));
  }
  const DeclId id = checker.builder.declareBuiltIn({.name = name,
                                                    .type = type,
                                                    .qualifiers = {{Qualifier::Const}, Storage::Private},
                                                    .flags = {DeclFlag::BuiltIn},
                                                    .constant = checker.constants.intern(type, components)});
  return useDeclaration(checker, checker.declaration(id), range);
}

ExprId useVariable(Checker& checker, const BuiltinVariable& row, Name name, SourceRange range) {
  if (!requireRow(checker, row.availability, range, name)) {
    return checker.errorAt(range);
  }
  Decl declaration = describeBuiltinVariable(checker, row);
  const bool isBlockMember = declaration.flags.has(DeclFlag::PerVertexMember) || isRowOf(perFragmentVariables(), row);
  if (isBlockMember && checker.builder.state("redeclared block", declaration.qualifiers.storage, Name())) {
    return checker.fail(diag::kGlslOmittedMember, range, name);
  }
  if (row.name == "gl_PointSize") {
    requirePointSize(checker, range);
  } else if (row.name.ends_with("IndicesEXT")) {
    requireMatchingPrimitive(checker, declaration, range);
  } else if (row.name == "gl_WorkGroupSize") {
    declaration.constant = workgroupSize(checker, range);
  } else if (declaration.qualifiers.has(Qualifier::Const)) {
    declaration.constant = checker.constants.boolean(false);
  }
  const DeclId id = checker.builder.declareBuiltIn(std::move(declaration));
  return useDeclaration(checker, checker.declaration(id), range);
}

}  // namespace

const BuiltinVariable* chooseBuiltinVariable(Checker& checker, std::string_view name) {
  const std::vector<const BuiltinVariable*> rows = findBuiltinVariable(name);
  const auto fitness = [&](const BuiltinVariable* row) {
    return (checker.has(row->availability) ? 2 : 0) + (checker.has(only(row->availability.stages)) ? 1 : 0);
  };
  return rows.empty() ? nullptr : *std::ranges::max_element(rows, {}, fitness);
}

Decl describeBuiltinVariable(Checker& checker, const BuiltinVariable& row) {
  Decl declaration = describeRow(checker, row, Storage::None);
  declaration.flags.set(DeclFlag::PerVertexMember, isRowOf(perVertexVariables(), row));
  if (declaration.qualifiers.has(Qualifier::Const)) {
    declaration.qualifiers.storage = Storage::Private;
  }
  return declaration;
}

Field describeBuiltinMember(Checker& checker, const BuiltinVariable& row, Storage storage) {
  Decl member = describeRow(checker, row, storage);
  member.kind = DeclKind::Field;
  const Field field{member.name, member.type, member.qualifiers};
  return {field.name, field.type, field.qualifiers, checker.builder.declareBuiltIn(std::move(member))};
}

ExprId findBuiltinValue(Checker& checker, Name name, SourceRange range) {
  if (hasMaterials(checker.options())) {
    return isForeignMaterialName(checker, name, range) ? checker.errorAt(range) : ExprId();
  }
  const std::string& text = checker.names[name];
  if (!text.starts_with("gl_")) {
    return {};
  }
  if (relaxesVulkanRules(checker) && (text == "gl_VertexID" || text == "gl_InstanceID") &&
      checker.stage() == Stage::Vertex) {
    return findBuiltinValue(checker,
                            checker.names.intern(text == "gl_VertexID" ? "gl_VertexIndex" : "gl_InstanceIndex"), range);
  }
  if (const BuiltinVariable* row = chooseBuiltinVariable(checker, text)) {
    return useVariable(checker, *row, name, range);
  }
  const BuiltinConstant* constant = findBuiltinConstant(text);
  return constant != nullptr ? useConstant(checker, *constant, name, range) : ExprId();
}

void requireBuiltinMember(Checker& checker, const Type& block, const Field& member, SourceRange range) {
  const BuiltinBlock* builtin = findBuiltinBlock(checker.names[block.name]);
  if (builtin == nullptr) {
    return;
  }
  const auto row = std::ranges::find(builtin->members, checker.names[member.name], &BuiltinVariable::name);
  if (row != builtin->members.end() && checker.require(inAnyStage(row->availability), range, member.name) &&
      row->name == "gl_PointSize") {
    requirePointSize(checker, range);
  }
}

void checkBuiltinArrayLength(Checker& checker, Name name, std::int64_t length, SourceRange range) {
  const auto limit = std::ranges::find(kArrayLimits, checker.names[name], &ArrayLimit::name);
  if (limit != std::end(kArrayLimits) && length > limit->length) {
    checker.report(diag::kLimitExceeded, range, "the length of '" + checker.names[name] + "'", limit->length);
  }
}

}  // namespace shaderd::glsl
