#include "frontend/sema/glsl/expressions/access.h"

#include <algorithm>
#include <string>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/lex/characters.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/glsl/declarations/builtin_values.h"
#include "frontend/sema/glsl/declarations/references.h"
#include "frontend/sema/glsl/expressions/uses.h"
#include "frontend/sema/glsl/facts.h"
#include "frontend/sema/glsl/interface/arrayed.h"
#include "frontend/sema/glsl/interface/descriptor_heaps.h"
#include "frontend/sema/glsl/interface/resources.h"
#include "frontend/sema/glsl/portability/glslang.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/type_queries.h"

namespace shaderd::glsl {
namespace {

/// The last member of a buffer block, whose length the buffer's size decides.
bool isTrailingArray(Checker& checker, ExprId array) {
  const Expr member = checker[array];
  if (member.kind != ExprKind::Member) {
    return false;
  }
  const Type& block = checker.typeOf(checker.body().operand(array));
  return block.isBlock() && member.detail + 1 == block.fields.size() &&
         mayEndInRunTimeArray(checker, block.fields.back().qualifiers);
}

/// An unsized array needs constant indices, from which it gets its size, unless the host provides that.
bool checkVariableIndexOfUnsized(Checker& checker, ExprId array, SourceRange range) {
  if (isTrailingArray(checker, array)) {
    return true;
  }
  if (checker[array].kind == ExprKind::Global) {
    const Decl& variable = checker.declaration(checker[array].declaration());
    const Storage storage = variable.qualifiers.storage;
    const Type& element = checker.types[checker.types.innermost(variable.type)];
    if ((storage == Storage::Uniform || storage == Storage::Buffer) && (element.isBlock() || isResource(element))) {
      recordFact(checker, fact::kRunTimeArray, variable.canonical(), range);
      return isInHeap(checker, variable.qualifiers) ||
             checker.require(feature::kNonUniform, range, "a variable index into an unsized array of resources");
    }
    // Another shader of the same stage may hold the layout that sizes it.
    const Arraying arraying = arrayingOf(checker, variable);
    const bool isVarying = storage == Storage::Input || storage == Storage::Output;
    if (arraying != Arraying::None && arraying != Arraying::InputPrimitive) {
      if (!checker.builder.state(state::kLacksInclude)) {
        warnOfGlslang(checker, range,
                      "a variable index before the layout that gives " + std::string(lengthSourceOf(arraying)));
      }
      return true;
    }
    if (isVarying && checker.stage() == Stage::Any) {
      return true;
    }
  }
  if (checker.typeOf(array).element == kIntType && builtInOf(checker, array) == "SampleMask") {
    return true;
  }
  checker.report(diag::kGlslUnsizedUse, range, "indexed with a variable");
  return false;
}

void checkVariableIndex(Checker& checker, ExprId array, SourceRange range) {
  const Type& element = checker.types[checker.types.innermost(checker.typeIdOf(array))];
  const bool isEs = checker.version().isEs();
  if (element.object == ObjectKind::CombinedSampler || element.object == ObjectKind::StorageImage) {
    const bool isRestricted = element.object == ObjectKind::CombinedSampler || isEs;
    if (isRestricted && checker.has(feature::kGlsl130) && !checker.has(feature::kBindless)) {
      checker.require(feature::kGpuShader5, range, "a variable index into an array of samplers or images");
    }
  }
  if (checker[array].kind != ExprKind::Global || (checker.options().api == Api::Vulkan && !isEs)) {
    return;
  }
  const Decl& variable = checker.declaration(checker[array].declaration());
  const Storage storage = variable.qualifiers.storage;
  if (element.isBlock() && storage == Storage::Uniform) {
    checker.require(feature::kGpuShader5, range, "a variable index into an array of uniform blocks");
  } else if (element.isBlock() && storage == Storage::Buffer) {
    checker.require(feature::kDesktop, range, "a variable index into an array of buffer blocks");
  } else if (storage == Storage::Output && checker.stage() == Stage::Fragment && !variable.isBuiltIn()) {
    checker.require(feature::kDesktop, range, "a variable index into an array of fragment outputs");
  }
}

bool checkIndexType(Checker& checker, ExprId index) {
  const Type& type = checker.typeOf(index);
  if (!type.isScalar() || !isInteger(type.scalar)) {
    checker.report(diag::kIndexNotInteger, checker.rangeOf(index), checker.typeIdOf(index));
    return false;
  }
  return !is64Bit(type.scalar) || checker.require(feature::k64BitIndexing, checker.rangeOf(index), "a 64-bit index");
}

ConstantId constantLength(Checker& checker, const Type& type, Scalar result, SourceRange range) {
  if (!type.specializedCount) {
    return checker.constants.integer(type.count, result);
  }
  return checker[buildConversion(checker, checker.literal(type.specializedCount, range), scalarType(result))].constant;
}

/// As in `1.x`, which the lexer cuts as HLSL does.
bool isBareInteger(const Checker& checker, ExprId object, SourceRange member) {
  const Expr value = checker[object];
  const auto isSpelledThere = [&](const syntax::Expr& it) {
    return it.kind == syntax::ExprKind::Number && it.range == value.range && it.range.end + 1 == member.begin &&
           it.range.length() == checker.names[it.token.name].size() &&
           std::ranges::all_of(checker.names[it.token.name], isDigit);
  };
  return value.kind == ExprKind::Literal && checker.builder.item().macroBehind(value.range) == nullptr &&
         std::ranges::any_of(checker.syntax().all<syntax::Expr>(), isSpelledThere);
}

}  // namespace

ExprId checkMember(Checker& checker, ExprId object, const syntax::Path& member, SourceRange range) {
  const Type& type = checker.typeOf(object);
  if (type.kind == TypeKind::Reference) {
    object = dereference(checker, object);
    if (checker.isError(object)) {
      return checker.errorAt(range);
    }
  } else if (type.isScalar() && !checker.require(feature::k420Pack, member.range, "a swizzle of a scalar")) {
    return checker.errorAt(range);
  } else if (isBareInteger(checker, object, member.range)) {
    return checker.fail(diag::kGlslForeignSyntax, range,
                        "swizzles of bare integers, whose dot would be part of the number");
  } else if (type.isVector() && (type.count > 4 || type.specializedCount)) {
    return checker.fail(diag::kGlslInvalidUse, range, "a long vector", "swizzled");
  }
  const ExprId result = checkPlainMember(checker, object, member, range);
  if (checker[result].kind == ExprKind::Swizzle && checker[result].swizzle().size() > 1) {
    requireArithmetic(checker, checker.typeIdOf(result), range, "a swizzle of");
  } else if (checker[result].kind == ExprKind::Member && type.isBlock()) {
    const Field& field = type.fields[checker[result].detail];
    requireBuiltinMember(checker, type, field, member.range);
    // A heap is read-only, but the buffers that its descriptors lead to are not.
    if (field.qualifiers.storage == Storage::Buffer && !field.qualifiers.has(Qualifier::ReadOnly)) {
      checker.edit(result).flags.clear(ExprFlag::ReadOnly);
    }
  }
  return result;
}

ExprId checkIndex(Checker& checker, ExprId base, ExprId index, SourceRange range) {
  const Type& type = checker.typeOf(base);
  if (type.kind == TypeKind::Reference) {
    const ExprId moved = referenceArithmetic(checker, Operator::Add, base, index, range);
    return moved ? moved : checker.fail(diag::kIndexNotInteger, checker.rangeOf(index), checker.typeIdOf(index));
  }
  if (!type.isArray() && !type.isVector() && !type.isMatrix() && !isCooperative(type)) {
    return checker.fail(diag::kNotIndexable, range, checker.typeIdOf(base));
  }
  if (!checkIndexType(checker, index)) {
    return checker.errorAt(range);
  }
  const ConstantId position = checker[index].constant;
  if (type.isArray() && (!position || checker.constants.isSpecialized(position))) {
    if (type.isUnsizedArray() && !checkVariableIndexOfUnsized(checker, base, range)) {
      return checker.errorAt(range);
    }
    checkVariableIndex(checker, base, range);
  } else if (type.isUnsizedArray()) {
    checkBuiltinArrayLength(checker, nameOfPlace(checker, base), checker.constants.integerValue(position) + 1, range);
  } else if (type.isArray() && type.specializedCount) {
    warnOfGlslangIndex(checker, type, index);
  }
  return buildIndex(checker, base, index, type.element, range);
}

ExprId checkLength(Checker& checker, ExprId object, Scalar result, SourceRange range) {
  const Type& type = checker.typeOf(object);
  Expr length{.kind = ExprKind::Length, .type = scalarType(result), .range = range};
  if (type.isArray()) {
    checker.require(feature::kArrayValues, range, "the 'length' method");
  } else if (type.isVector() || type.isMatrix()) {
    checker.require(since(420, 0, "GL_ARB_shading_language_420pack GL_EXT_long_vector"), range,
                    "the 'length' method of a vector or matrix");
  } else if (!isCooperative(type)) {
    return checker.fail(diag::kNoSuchMember, range, "length", checker.typeIdOf(object), "");
  }
  if (type.count != 0) {
    length.constant = constantLength(checker, type, result, range);
  } else if (isCooperative(type) && checker.context.function == nullptr) {
    const Component unknown = Component::ofInteger(1);
    length.constant = checker.constants.intern(length.type, {&unknown, 1},
                                               {.kind = ExprKind::Length, .detail = checker.typeIdOf(object).index()});
  } else if (type.isArray() && builtInOf(checker, object) == "SampleMask") {
    length.constant = checker.constants.integer(1, result);
  } else if (type.isArray()) {
    const Storage storage =
        isTrailingArray(checker, object) ? qualifiersOfPart(checker, object).storage : Storage::None;
    if (storage != Storage::Buffer && storage != Storage::ShaderRecord) {
      return checker.fail(diag::kGlslUnsizedUse, range, "asked for its length");
    }
    if (checker[checker.body().rootOf(object)].kind == ExprKind::Dereference) {
      return checker.fail(diag::kGlslInvalidUse, range, "an array behind a buffer reference", "asked for its length");
    }
  }
  return checker.add(length, {object});
}

}  // namespace shaderd::glsl
